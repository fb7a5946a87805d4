package io.tieredcache.impl.observe;

import static java.util.Objects.requireNonNullElse;

import io.tieredcache.CacheStatistics;
import io.tieredcache.KeyHits;
import io.tieredcache.KeyReport;
import io.tieredcache.Setting;
import io.tieredcache.TieredCaches;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Node;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Answers JMX. Its callers type their arguments into a console, so blanks around them don't count. */
public final class ManagedCaches implements CachesMXBean {
    private final Node node;
    private final TieredCaches caches;
    private final Function<String, Cache> byName;

    /** The function throws for an unknown name. */
    public ManagedCaches(Node node, TieredCaches caches, Function<String, Cache> byName) {
        this.node = node;
        this.caches = caches;
        this.byName = byName;
    }

    @Override
    public List<String> getCaches() {
        return List.copyOf(caches.names());
    }

    @Override
    public boolean isWarm() {
        return node.isWarm();
    }

    @Override
    public RedisState getRedis() {
        return RedisState.of(node);
    }

    @Override
    public Map<String, Long> statistics(String cache) {
        CacheStatistics statistics = caches.statistics(typed(cache));
        Map<String, Long> figures = new TreeMap<>();
        for (Figure<CacheStatistics> figure : Figure.ofEachCache()) {
            String kind = figure.tags().values().stream().map(tag -> "." + tag).collect(Collectors.joining());
            figures.put(figure.name() + kind, figure.value().applyAsLong(statistics));
        }
        return figures;
    }

    @Override
    public Map<String, Setting> settings(String cache) {
        return caches.settings(typed(cache));
    }

    @Override
    public List<KeyHits> hottestKeys(String cache, int limit) {
        return caches.hottestKeys(typed(cache), limit);
    }

    @Override
    public Tiers inspect(String cache, String key) {
        Cache found = byName.apply(typed(cache));
        KeyReport report = found.inspect(parse(found, key));
        return new Tiers(
                report.redisKey(),
                report.redisReached(),
                millis(report.local()),
                millis(report.redis()),
                millis(report.backup()),
                report.filtered());
    }

    @Override
    public boolean evict(String cache, String key) {
        Cache found = byName.apply(typed(cache));
        return found.evictAtOnce(parse(found, key));
    }

    @Override
    public boolean clear(String cache) {
        return byName.apply(typed(cache)).evictAtOnce(null);
    }

    @Override
    public void set(String cache, String option, String value) {
        caches.set(typed(cache), typed(option), typed(value));
    }

    @Override
    public void reset(String cache, String option) {
        caches.reset(typed(cache), typed(option));
    }

    private static Object parse(Cache cache, String text) {
        Object key = cache.keys().parse(typed(text));
        if (key == null) {
            String parts = cache.keys().parts().stream().map(Type::getTypeName).collect(Collectors.joining(", "));
            throw new IllegalArgumentException("That is not the text of a key of cache \"" + cache.name()
                    + "\", whose parts are (" + parts + "). Write it as hottestKeys does: commas between the parts, a"
                    + " scope and a | ahead of them, and %20 for a space, %2C for a comma or %7C for a | within one");
        }
        return key;
    }

    private static String typed(@Nullable String argument) {
        return requireNonNullElse(argument, "").strip();
    }

    private static @Nullable Long millis(@Nullable Duration life) {
        return life == null ? null : life.toMillis();
    }
}
