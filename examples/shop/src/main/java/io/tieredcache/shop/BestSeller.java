package io.tieredcache.shop;

public record BestSeller(long id, String name, long sold) {}
