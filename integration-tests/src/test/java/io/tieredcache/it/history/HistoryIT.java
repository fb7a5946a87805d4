package io.tieredcache.it.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import io.tieredcache.it.support.Call;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The consistency checker; docs/consistency-checker.md describes it and its system properties. */
class HistoryIT {
    private static final Map<String, ToLongFunction<CacheStatistics>> EVIDENCE = Map.ofEntries(
            Map.entry("local hits", CacheStatistics::localHits),
            Map.entry("Redis hits", CacheStatistics::redisHits),
            Map.entry("backup hits", CacheStatistics::backupHits),
            Map.entry("null hits", CacheStatistics::nullHits),
            Map.entry("filtered keys", CacheStatistics::filtered),
            Map.entry("filter builds", CacheStatistics::filterBuilds),
            Map.entry("fallbacks", CacheStatistics::refused),
            Map.entry("loads", CacheStatistics::loads),
            Map.entry("refreshes", CacheStatistics::refreshes),
            Map.entry("refused stores", CacheStatistics::refusedStores),
            Map.entry("evictions", CacheStatistics::evictions),
            Map.entry("tag evictions", CacheStatistics::tagEvictions),
            Map.entry("puts", CacheStatistics::puts),
            Map.entry("warmed entries", CacheStatistics::warmedEntries));

    private final Queue<CacheStatistics> statistics = new ConcurrentLinkedQueue<>();
    private final long seed = Long.getLong("history.seed", 1);
    private final Budget budget =
            new Budget(Long.getLong("history.operations", 50_000), Integer.getInteger("history.faults", 15));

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

        // A cache that stores nothing would keep every bound.
        Map<String, Long> totals = new TreeMap<>();
        EVIDENCE.forEach((name, figure) ->
                totals.put(name, statistics.stream().mapToLong(figure).sum()));
        System.out.println("The caches counted " + totals);
        assertThat(totals).doesNotContainValue(0L);
    }

    private Void check(String name) {
        try (Site site = Site.start(name);
                History history = new History(site, seed + name.hashCode(), budget)) {
            history.run();
            System.out.println(name + " had " + history.faultsInjected());
            statistics.addAll(history.statistics());
        }
        return null;
    }
}
