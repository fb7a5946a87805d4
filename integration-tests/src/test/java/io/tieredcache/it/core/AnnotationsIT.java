package io.tieredcache.it.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheCondition;
import io.tieredcache.CacheKey;
import io.tieredcache.CacheStatistics;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Stereotype;
import jakarta.inject.Inject;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The three annotations alone and combined, wherever they may stand. */
@TestInstance(PER_CLASS)
class AnnotationsIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder builder = site.node(
                    OnMethods.class,
                    OnClass.class,
                    OnSubclass.class,
                    HotClass.class,
                    DualClass.class,
                    ByStereotype.class,
                    ByInterface.class,
                    Conditional.class,
                    NoDrafts.class)
            .set("tieredcache.default.jitter", "0");
    private final CdiNode node = site.start(builder);
    private final CdiNode bare = site.start(builder.set("tieredcache.default.local-enabled", false));

    public abstract static class Reader {
        @Inject
        Rows rows;
    }

    @ApplicationScoped
    public static class OnMethods extends Reader {
        @TieredCached
        public String cached(String key) {
            return rows.read(key);
        }

        @HotKey(shards = 3)
        public String hot(String key) {
            return rows.read(key);
        }

        @DualKey
        public String dual(String key) {
            return rows.read(key);
        }

        @HotKey(shards = 3)
        @DualKey
        public String hotAndDual(String key) {
            return rows.read(key);
        }

        @TieredCached
        @HotKey(shards = 3)
        @DualKey
        public String all(String key) {
            return rows.read(key);
        }

        @TieredCached
        String notPublic(String key) {
            return rows.read(key);
        }

        public String throughThis(String key) {
            return cached(key);
        }
    }

    @ApplicationScoped
    @TieredCached(ttl = "10m")
    public static class OnClass extends Reader {
        public String covered(String key) {
            return rows.read(key);
        }

        @HotKey(shards = 2)
        public String hot(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "own", ttl = "20m")
        public String own(String key) {
            return rows.read(key);
        }

        public void withoutResult(String key) {
            rows.read(key);
        }

        String notPublic(String key) {
            return rows.read(key);
        }

        @TieredEvict(name = "own")
        public String evicting(String key) {
            return rows.read(key);
        }
    }

    @TieredCached
    @DualKey
    public abstract static class AnnotatedBase extends Reader {}

    @ApplicationScoped
    public static class OnSubclass extends AnnotatedBase {
        public String covered(String key) {
            return rows.read(key);
        }
    }

    @ApplicationScoped
    @HotKey(shards = 2)
    public static class HotClass extends Reader {
        public String covered(String key) {
            return rows.read(key);
        }

        @HotKey(shards = 5)
        public String hotter(String key) {
            return rows.read(key);
        }
    }

    @ApplicationScoped
    @DualKey
    public static class DualClass extends Reader {
        public String covered(String key) {
            return rows.read(key);
        }
    }

    @Stereotype
    @ApplicationScoped
    @TieredCached(ttl = "15m")
    @HotKey(shards = 2)
    @DualKey
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface FrontPage {}

    @FrontPage
    public static class ByStereotype extends Reader {
        public String covered(String key) {
            return rows.read(key);
        }
    }

    public interface Finder {
        @TieredCached
        String find(@CacheKey String key, Object unrelated);
    }

    @ApplicationScoped
    public static class ByInterface extends Reader implements Finder {
        @Override
        public String find(String key, Object unrelated) {
            return rows.read(key);
        }
    }

    @ApplicationScoped
    public static class NoDrafts implements CacheCondition {
        @Override
        public boolean cachesCall(Object[] arguments) {
            return !(boolean) arguments[1];
        }

        @Override
        public boolean cachesResult(Object[] arguments, Object result) {
            return !result.equals(Optional.of("draft"));
        }
    }

    @ApplicationScoped
    public static class Conditional extends Reader {
        @TieredCached(name = "articles", condition = NoDrafts.class)
        public Optional<String> article(@CacheKey String key, boolean preview) {
            return Optional.of(rows.read(key));
        }
    }

    Stream<Arguments> placements() {
        return Stream.of(
                placed("@TieredCached", OnMethods.class, OnMethods::cached, 0, false, 5),
                placed("@HotKey", OnMethods.class, OnMethods::hot, 3, false, 5),
                placed("@DualKey", OnMethods.class, OnMethods::dual, 0, true, 5),
                placed("@HotKey @DualKey", OnMethods.class, OnMethods::hotAndDual, 3, true, 5),
                placed("all three", OnMethods.class, OnMethods::all, 3, true, 5),
                placed("a package-private method", OnMethods.class, OnMethods::notPublic, 0, false, 5),
                placed("@TieredCached on the class", OnClass.class, OnClass::covered, 0, false, 10),
                placed("class and method together", OnClass.class, OnClass::hot, 2, false, 10),
                placed("the method's over the class's", OnClass.class, OnClass::own, 0, false, 20),
                placed("a superclass", OnSubclass.class, OnSubclass::covered, 0, true, 5),
                placed("@HotKey on the class", HotClass.class, HotClass::covered, 2, false, 5),
                placed("the method's shards over the class's", HotClass.class, HotClass::hotter, 5, false, 5),
                placed("@DualKey on the class", DualClass.class, DualClass::covered, 0, true, 5),
                placed("a stereotype", ByStereotype.class, ByStereotype::covered, 2, true, 15),
                placed("an interface", Finder.class, (finder, key) -> finder.find(key, new Object()), 0, false, 5));
    }

    private static <T> Arguments placed(
            String name, Class<T> bean, BiFunction<T, String, String> method, int shards, boolean backup, int minutes) {
        BiFunction<CdiNode, String, String> read = (on, key) -> method.apply(on.bean(bean), key);
        return Arguments.of(named(name, read), shards, backup, Duration.ofMinutes(minutes));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("placements")
    void eachPlacementCachesOnceWithItsShardsBackupAndLife(
            BiFunction<CdiNode, String, String> read, int shards, boolean backup, Duration ttl) {
        String key = rows.add("v1");
        long misses = total(CacheStatistics::misses);
        long hits = total(CacheStatistics::localHits);

        assertThat(List.of(read.apply(node, key), read.apply(node, key))).containsOnly("v1");
        assertThat(IntStream.range(0, 100).mapToObj(i -> read.apply(bare, key))).containsOnly("v1");

        assertThat(rows.loads(key)).isOne();
        assertThat(total(CacheStatistics::misses)).as("one interceptor").isEqualTo(misses + 1);
        assertThat(total(CacheStatistics::localHits)).isEqualTo(hits + 1);
        List<String> copies = site.copies("*", key);
        assertThat(copies).filteredOn(name -> name.contains("#")).hasSize(shards);
        assertThat(copies).filteredOn(name -> name.endsWith("_backup")).hasSize(backup ? 1 : 0);
        assertThat(copies)
                .filteredOn(name -> !name.endsWith("_backup"))
                .hasSize(1 + shards)
                .allSatisfy(name -> assertThat(site.life(name)).isBetween(ttl.minusMinutes(1), ttl));
    }

    private long total(Function<CacheStatistics, Long> figure) {
        TieredCaches caches = node.bean(TieredCaches.class);
        return caches.names().stream()
                .mapToLong(name -> figure.apply(caches.statistics(name)))
                .sum();
    }

    @Test
    void aClassAnnotationLeavesVoidHiddenAndEvictingMethodsAlone() {
        OnClass bean = node.bean(OnClass.class);
        String key = rows.add("v1");

        for (int i = 0; i < 2; i++) {
            bean.withoutResult(key);
            bean.notPublic(key);
            bean.evicting(key);
        }

        assertThat(rows.loads(key)).isEqualTo(6);
    }

    @Test
    void aCallThroughThisIsNotCached() {
        OnMethods bean = node.bean(OnMethods.class);
        String key = rows.add("v1");

        bean.throughThis(key);
        bean.throughThis(key);

        assertThat(rows.loads(key)).isEqualTo(2);
    }

    @Test
    void aCallThatTheConditionRefusesNeitherReadsNorStores() {
        Conditional bean = node.bean(Conditional.class);
        String key = rows.add("v1");
        assertThat(bean.article(key, true)).contains("v1");
        assertThat(site.copies("articles", key)).isEmpty();
        bean.article(key, false);
        rows.put(key, "v2");

        assertThat(bean.article(key, true)).contains("v2");
        assertThat(bean.article(key, false)).contains("v1");
    }

    @Test
    void aResultThatTheConditionRefusesIsNeitherStoredNorGivenToAWaiter() {
        Conditional bean = node.bean(Conditional.class);
        String key = rows.add("draft");
        Gate load = rows.holdNextRead(key);
        Call<Optional<String>> leader = Call.start(() -> bean.article(key, false));
        load.awaitArrival();
        Call<Optional<String>> waiter =
                Call.start(() -> bean.article(key, false)).awaitParked();
        load.open();

        assertThat(List.of(leader.result(), waiter.result())).containsOnly(Optional.of("draft"));
        assertThat(rows.loads(key)).isEqualTo(2);
        assertThat(site.copies("articles", key)).isEmpty();

        rows.put(key, "published");
        assertThat(List.of(bean.article(key, false), bean.article(key, false))).containsOnly(Optional.of("published"));
        assertThat(rows.loads(key)).isEqualTo(3);
    }
}
