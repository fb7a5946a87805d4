package io.tieredcache.it.shapes;

import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheName;
import io.tieredcache.CacheTag;
import io.tieredcache.KeyScope;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.ValueCodec;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Refusal;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One deployment with every mistake, each of which its report must name. */
@TestInstance(PER_CLASS)
class MisuseIT {
    private final Refusal refusal = Refusal.of(CdiNode.with(
            Misused.class,
            NamelessCodec.class,
            StrayCodec.class,
            NumberCodec.class,
            FirstCodec.class,
            SecondCodec.class,
            OneScope.class,
            OtherScope.class));

    record Product(long brand, Object extra) {}

    @ApplicationScoped
    public static class Misused {
        @TieredCached(name = "products")
        @CacheTag(name = "brand", from = "result.brand")
        public Product find(long id) {
            return null;
        }

        @TieredCached(name = "texts")
        public String text(long id) {
            return null;
        }

        @TieredBatch
        public Map<Long, String> noCollection(long id) {
            return null;
        }

        @TieredBatch
        public Map<Long, String> twoCollections(List<Long> ids, Set<String> regions) {
            return null;
        }

        @TieredBatch
        public List<String> noMap(List<Long> ids) {
            return null;
        }

        @TieredBatch
        public Map<String, String> otherKeys(List<Long> ids) {
            return null;
        }

        @TieredBatch
        public Map<Long, Optional<String>> optionalValues(List<Long> ids) {
            return null;
        }

        @TieredBatch(name = "texts")
        public Map<Long, Integer> withOtherValues(List<Long> ids) {
            return null;
        }

        @TieredBatch(name = "one")
        @TieredCached(name = "other")
        public Map<Long, String> twoNames(List<Long> ids) {
            return null;
        }

        @TieredBatch
        @TieredCached(key = "arg1")
        public Map<Long, String> keyWithoutBatch(List<Long> ids, String region) {
            return null;
        }

        @TieredCached
        public CompletionStage<Void> noValue(long id) {
            return null;
        }

        @TieredCached
        public Future<String> plainFuture(long id) {
            return null;
        }

        @TieredPut(name = "texts")
        public CompletionStage<Integer> putsOtherValue(long id) {
            return null;
        }

        @CacheTag(name = "brand")
        public void tagWithoutCache() {}

        @TieredCached
        @CacheTag(name = "a:b")
        public String oddTagName() {
            return null;
        }

        @TieredCached
        @CacheTag(name = "maker", from = "result.maker")
        public Product unknownProperty() {
            return null;
        }

        @TieredCached
        @CacheTag(name = "extra", from = "result.extra")
        public Product unusableTagValue() {
            return null;
        }

        @TieredCached
        @CacheTag(name = "region", from = "arg1")
        public String tagOutsideKey(@CacheKey long id, String region) {
            return null;
        }

        @TieredCached
        @CacheTag(name = "brand", from = "arg0")
        public String tagOfOtherType(String brand) {
            return null;
        }

        @TieredEvict(tag = "brands")
        public void unknownTag(long brand) {}

        @TieredEvict(tag = "brand")
        public void evictsOtherType(String brand) {}

        @TieredEvict(tag = "brand")
        public void twoTagValues(long brand, String name) {}

        @TieredEvict(name = "products", tag = "brand")
        public void nameAndTag(long brand) {}

        @TieredEvict(tag = "brand", all = true)
        public void allOfATag() {}
    }

    abstract static class Codec<V> implements ValueCodec<V> {
        @Override
        public byte[] encode(V value) {
            throw new UnsupportedOperationException();
        }

        @Override
        public V decode(byte[] bytes) {
            throw new UnsupportedOperationException();
        }
    }

    @Dependent
    static class NamelessCodec extends Codec<String> {}

    @Dependent
    @CacheName("text")
    static class StrayCodec extends Codec<String> {}

    @Dependent
    @CacheName("products")
    static class NumberCodec extends Codec<Integer> {}

    @Dependent
    @CacheName("texts")
    static class FirstCodec extends Codec<String> {}

    @Dependent
    @CacheName("texts")
    static class SecondCodec extends Codec<String> {}

    @Dependent
    static class OneScope implements KeyScope {
        @Override
        public String current(String cache) {
            return null;
        }
    }

    @Dependent
    static class OtherScope extends OneScope {}

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            noCollection     | exactly one key parameter
            twoCollections   | exactly one key parameter
            noMap            | Map<java.lang.Long, V>
            otherKeys        | Map<java.lang.Long, V>
            optionalValues   | leaves absent keys out
            withOtherValues  | give one of them another cache name
            twoNames         | differ in name
            keyWithoutBatch  | leaves the batch out
            noValue          | no result to cache
            plainFuture      | CompletionStage
            putsOtherValue   | must return java.lang.String
            tagWithoutCache  | belongs on a cached method
            oddTagName       | can't be a tag's name
            unknownProperty  | maker
            unusableTagValue | Object
            tagOutsideKey    | is no part of the key
            tagOfOtherType   | not values of java.lang.String
            unknownTag       | the nearest is "brand"
            evictsOtherType  | not values of java.lang.String
            twoTagValues     | a tag has one value
            nameAndTag       | either a cache's name or a tag
            allOfATag        | all clears a cache
            NamelessCodec    | needs @CacheName
            StrayCodec       | the nearest is "texts"
            NumberCodec      | must be a ValueCodec<
            SecondCodec      | keep one
            KeyScope         | several beans implement it
            """)
    void theReportNamesTheMistakeAndItsMend(String where, String mend) {
        refusal.assertNames(where, mend);
    }
}
