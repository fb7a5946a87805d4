package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNullElse;

import io.tieredcache.KeyHits;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.HotList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ranks one cache's keys by the hits that their local entries have counted. Each survey halves the earlier scores. */
final class HotKeys {
    private static final int LEAST_RANKED = 1000;

    private final Cache cache;
    private final @Nullable HotList list;
    private Map<Object, Long> scores = Map.of();

    private record Score(Object key, long hits) {}

    HotKeys(Cache cache) {
        this.cache = cache;
        this.list = cache.remote == null || cache.settings.warmUp().keys() == 0
                ? null
                : new HotList(cache.remote.redis, cache.remote.names);
    }

    synchronized List<KeyHits> hottest(int limit) {
        return describe(rank(limit, entry -> {}));
    }

    /** Ranks, and lists the result in Redis unless the cache has been idle. */
    void survey() {
        boolean[] used = {false};
        List<Score> ranked;
        synchronized (this) {
            ranked = rank(Math.max(LEAST_RANKED, cache.settings.warmUp().keys()), entry -> {
                used[0] |= entry.hits() > 0;
                entry.resetHits();
            });
            Map<Object, Long> halved = new HashMap<>();
            ranked.stream()
                    .filter(score -> score.hits() > 1)
                    .forEach(score -> halved.put(score.key(), score.hits() / 2));
            scores = halved;
        }
        if (list != null && used[0]) {
            list.write(describe(ranked.subList(
                    0, Math.min(ranked.size(), cache.settings.warmUp().keys()))));
        }
    }

    /** The keys that other nodes have listed, hottest first. Their scores carry over. */
    List<Object> inherit() {
        Map<Object, Long> listed = new LinkedHashMap<>();
        for (KeyHits line : list == null
                ? List.<KeyHits>of()
                : list.read(cache.settings.warmUp().keys())) {
            Object key = cache.keys.parse(line.key());
            if (key != null) {
                listed.put(key, line.hits() / 2);
            }
        }
        synchronized (this) {
            scores = listed;
        }
        return List.copyOf(listed.keySet());
    }

    private List<Score> rank(int limit, Consumer<LocalEntry> afterCounting) {
        Comparator<Score> byHits = Comparator.comparingLong(Score::hits);
        PriorityQueue<Score> top = new PriorityQueue<>(byHits);
        Map<Object, Long> earlier = new HashMap<>(scores);
        BiConsumer<Object, Long> offer = (key, hits) -> {
            if (top.size() < limit) {
                top.add(new Score(key, hits));
            } else if (limit > 0 && top.element().hits() < hits) {
                top.remove();
                top.add(new Score(key, hits));
            }
        };
        cache.local.forEach((key, entry) -> {
            offer.accept(key, entry.hits() + requireNonNullElse(earlier.remove(key), 0L));
            afterCounting.accept(entry);
        });
        earlier.forEach(offer);
        return top.stream().sorted(byHits.reversed()).toList();
    }

    private List<KeyHits> describe(List<Score> ranked) {
        return ranked.stream()
                .map(score -> new KeyHits(cache.keys.text(score.key()), score.hits()))
                .toList();
    }
}
