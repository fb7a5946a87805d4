package io.tieredcache.bench.data;

/** About 50 bytes of JSON. */
public record Price(long id, long cents, String currency) {}
