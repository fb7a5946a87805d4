package io.tieredcache;

/**
 * One of a cache's hottest keys.
 *
 * @param key its text, as in Redis; a scope stands ahead of a {@code |}
 * @param hits an estimate of its recent local hits on one node, which lose half their weight every 15 seconds
 */
public record KeyHits(String key, long hits) {}
