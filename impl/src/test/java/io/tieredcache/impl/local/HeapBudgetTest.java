package io.tieredcache.impl.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeapBudgetTest {
    private static final long BYTES = 10_000_000;

    private final HeapBudget budget = new HeapBudget(BYTES);

    @Test
    void aBusyCacheGetsWhatIdleOnesLeaveAndGivesItBack() {
        List<LocalTier> tiers =
                Stream.generate(() -> new LocalTier(0)).limit(10).toList();
        tiers.forEach(budget::add);
        for (int second = 0; second < 2; second++) {
            budget.divide();
            flood(tiers.get(0));
        }
        assertThat(tiers.get(0).bytes()).isGreaterThan(BYTES / 2);

        for (int second = 0; second < 2; second++) {
            budget.divide();
            tiers.forEach(HeapBudgetTest::flood);
            assertThat(tiers.stream().mapToLong(LocalTier::bytes).sum()).isLessThanOrEqualTo(BYTES);
        }
        assertThat(tiers).allSatisfy(tier -> assertThat(tier.bytes()).isGreaterThan(BYTES / 11));
    }

    @Test
    void bothBoundsHoldAtOnce() {
        LocalTier byCount = new LocalTier(100);
        byCount.resize(BYTES);
        flood(byCount);
        assertThat(byCount.size()).isEqualTo(100);

        LocalTier byBytes = new LocalTier(100);
        byBytes.resize(100_000);
        flood(byBytes);
        assertThat(byBytes.bytes()).isBetween(80_000L, 100_000L);
    }

    private static void flood(LocalTier tier) {
        long deadline = System.nanoTime() + Duration.ofHours(1).toNanos();
        for (int key = 0; key < 2000; key++) {
            tier.put(key, new LocalEntry("value", true, deadline, 10_000, 0));
        }
        tier.sweep();
    }
}
