package io.tieredcache.it.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import io.tieredcache.it.support.Call;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The consistency checker; docs/consistency-checker.md describes it and its system properties. */
class HistoryIT {
    private final long seed = Long.getLong("history.seed", 1);
    private final Budget budget =
            new Budget(Long.getLong("history.operations", 50_000), Integer.getInteger("history.faults", 10));

    @Test
    void noReadIsOlderThanPromisedAndNoCallFailsOrHangsUnderFaults() throws InterruptedException {
        List<Call<Void>> histories = Stream.of(System.getProperty("history.sites", "standalone,sentinel,cluster")
                        .split(","))
                .map(site -> Call.start(() -> check(site)))
                .toList();
        for (Call<Void> history : histories) {
            history.thread().join();
        }

        System.out.println("Seed " + seed + ": " + budget.spent());
        budget.violations().forEach(System.out::println);
        assertThat(budget.violations())
                .as("violations with -Dhistory.seed=%d", seed)
                .isEmpty();
        histories.forEach(Call::result);
    }

    private Void check(String name) {
        try (Site site = Site.start(name);
                History history = new History(site, seed + name.hashCode(), budget)) {
            history.run();
            System.out.println(history.summary());
            // A cache that stores nothing would keep every bound.
            assertThat(history.total(CacheStatistics::localHits))
                    .as("local hits on " + name)
                    .isPositive();
            assertThat(history.total(CacheStatistics::redisHits))
                    .as("Redis hits on " + name)
                    .isPositive();
            assertThat(history.total(CacheStatistics::backupHits))
                    .as("backup hits on " + name)
                    .isPositive();
            assertThat(history.total(CacheStatistics::puts))
                    .as("puts on " + name)
                    .isPositive();
        }
        return null;
    }
}
