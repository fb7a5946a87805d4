package io.tieredcache.impl.observe;

import io.tieredcache.impl.engine.Node;
import io.tieredcache.impl.engine.RedisStatistics;

/** How a node stands with Redis, as the health check and JMX say it. */
public enum RedisState {
    UP,
    DOWN,
    NOT_CONFIGURED;

    public static RedisState of(Node node) {
        RedisStatistics redis = node.redisStatistics();
        if (redis == null) {
            return NOT_CONFIGURED;
        }
        return redis.healthy() ? UP : DOWN;
    }
}
