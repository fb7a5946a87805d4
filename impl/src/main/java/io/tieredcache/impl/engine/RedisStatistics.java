package io.tieredcache.impl.engine;

import java.time.Duration;

/**
 * One node's dealings with Redis.
 *
 * @param healthy whether every primary is known and answers; false while a breaker is open
 * @param errors calls that Redis refused, or that did not reach it
 */
public record RedisStatistics(boolean healthy, long requests, Duration time, long errors) {}
