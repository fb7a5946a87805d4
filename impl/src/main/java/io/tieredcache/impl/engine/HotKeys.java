package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNullElse;

import io.tieredcache.KeyHits;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.HotList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ranks one cache's keys by the hits that their local entries have counted. Each survey halves the earlier scores. */
final class HotKeys {
    /** The most keys whose scores are kept, and that a node lists per survey on average. */
    private static final int SCORED = 10_000;

    private final Cache cache;
    private final @Nullable HotList list;
    private Map<Object, Long> scores = Map.of();

    private int surveysWithoutList;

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

    /** Ranks, and lists the result in Redis unless the cache has been idle. A long list is written less often. */
    void survey(boolean last) {
        boolean[] used = {false};
        List<Score> listed;
        synchronized (this) {
            int toList = list == null || (surveysWithoutList-- > 0 && !last)
                    ? 0
                    : cache.settings.warmUp().keys();
            List<Score> ranked = rank(Math.max(SCORED, toList), entry -> {
                used[0] |= entry.hits() > 0;
                entry.resetHits();
            });
            keepHalved(ranked);
            listed = ranked.subList(0, used[0] ? Math.min(ranked.size(), toList) : 0);
            surveysWithoutList = Math.max(surveysWithoutList, Math.max(0, (listed.size() - 1) / SCORED));
        }
        if (list != null && !listed.isEmpty()) {
            list.write(describe(listed));
        }
    }

    /** The keys that other nodes have listed, hottest first. Their scores carry over. */
    List<Object> inherit() {
        List<Score> listed = new ArrayList<>();
        for (KeyHits line : list == null
                ? List.<KeyHits>of()
                : list.read(cache.settings.warmUp().keys())) {
            Object key = cache.keys.parse(line.key());
            if (key != null) {
                listed.add(new Score(key, line.hits()));
            }
        }
        keepHalved(listed);
        return listed.stream().map(Score::key).distinct().toList();
    }

    private synchronized void keepHalved(List<Score> ranked) {
        Map<Object, Long> halved = new HashMap<>();
        ranked.stream()
                .limit(SCORED)
                .filter(score -> score.hits() > 1)
                .forEach(score -> halved.put(score.key(), score.hits() / 2));
        scores = halved;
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
