package io.tieredcache.impl.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LocalTierTest {
    private static final int ROOM = 1000;
    private static final int POPULAR = 600;

    private final LocalTier tier = new LocalTier(ROOM);
    private final long deadline = System.nanoTime() + Duration.ofHours(1).toNanos();

    @Test
    void popularEntriesOutlastKeysThatAreLoadedAgainAndAgain() {
        tier.resize(10_000_000);
        IntStream.range(0, POPULAR).forEach(this::read);
        tier.sweep();
        for (int round = 0; round < 100; round++) {
            IntStream.range(0, POPULAR).forEach(this::read);
        }

        for (int round = 0; round < 3; round++) {
            IntStream.range(10 * ROOM, 12 * ROOM).forEach(this::read);
        }

        assertThat(IntStream.range(0, POPULAR)
                        .filter(key -> tier.get(key) != null)
                        .count())
                .isGreaterThan(POPULAR * 9 / 10);
    }

    private void read(int key) {
        LocalEntry entry = tier.get(key);
        if (entry == null) {
            tier.put(key, new LocalEntry("value", true, deadline, 100, 0));
        } else {
            tier.countHit(key, entry);
        }
    }
}
