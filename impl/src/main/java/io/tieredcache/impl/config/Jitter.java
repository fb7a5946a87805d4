package io.tieredcache.impl.config;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The most extra life that a write may draw: a share of the entry's life, or a fixed span. */
public record Jitter(double share, Duration span) {

    public long addTo(long lifeMillis) {
        return ThreadLocalRandom.current().nextLong(lifeMillis, longest(lifeMillis) + 1);
    }

    public long longest(long lifeMillis) {
        return lifeMillis + (long) (lifeMillis * share) + span.toMillis();
    }
}
