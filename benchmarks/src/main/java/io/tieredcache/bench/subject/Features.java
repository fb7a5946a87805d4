package io.tieredcache.bench.subject;

import io.tieredcache.CacheName;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.KeyScope;
import io.tieredcache.KeySource;
import io.tieredcache.TieredCached;
import io.tieredcache.bench.data.Product;
import io.tieredcache.bench.data.Query;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** A bean for each further {@link Usage} of TieredCache. All return a {@link Product}. */
final class Features {
    private Features() {}

    public abstract static class Products extends Loader {
        protected Product load(long id) {
            return (Product) database().load(id);
        }
    }

    @ApplicationScoped
    public static class ThreeArguments extends Products {
        @TieredCached(name = Subject.CACHE)
        public Product find(long id, String region, int page) {
            return load(id);
        }
    }

    @ApplicationScoped
    public static class RecordKey extends Products {
        @TieredCached(name = Subject.CACHE)
        public Product find(Query query) {
            return load(query.id());
        }
    }

    @ApplicationScoped
    public static class Async extends Products {
        @TieredCached(name = Subject.CACHE)
        public CompletableFuture<Product> find(long id) {
            return CompletableFuture.completedFuture(load(id));
        }
    }

    @ApplicationScoped
    public static class Sharded extends Products {
        @TieredCached(name = Subject.CACHE)
        @HotKey(shards = 4)
        public Product find(long id) {
            return load(id);
        }
    }

    @ApplicationScoped
    public static class Dual extends Products {
        @TieredCached(name = Subject.CACHE)
        @DualKey
        public Product find(long id) {
            return load(id);
        }
    }

    @ApplicationScoped
    public static class Tagged extends Products {
        @TieredCached(name = Subject.CACHE)
        @CacheTag(name = "brand", from = "result.brand")
        public Product find(long id) {
            return load(id);
        }
    }

    /** Knows none of {@link Shape#ids()}, so that the filter refuses them. */
    @ApplicationScoped
    public static class Filtered extends Products {
        static final int KNOWN_IDS = 10_000;

        @TieredCached(name = Subject.CACHE, bloomExpectedKeys = "" + KNOWN_IDS)
        public Optional<Product> find(long id) {
            return Optional.of(load(id)).filter(product -> id < KNOWN_IDS);
        }
    }

    @ApplicationScoped
    @CacheName(Subject.CACHE)
    public static class KnownIds implements KeySource<Long> {
        @Override
        public void forEachKey(Consumer<? super Long> sink) {
            LongStream.range(0, Filtered.KNOWN_IDS).boxed().forEach(sink);
        }
    }

    @ApplicationScoped
    public static class Tenant implements KeyScope {
        static final String NAME = "tenant17";

        @Override
        public String current(String cache) {
            return NAME;
        }
    }
}
