package io.tieredcache.it.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheCondition;
import io.tieredcache.CacheName;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.KeyScope;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Refusal;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One application makes every mistake, and its one failed deployment names each with its mend. */
@TestInstance(PER_CLASS)
class MistakesIT {
    /** Where, why, and the mend. */
    private static final String MISTAKES = """
            Methods.hidden(long)        | private method                | make it public
            Methods.fixed(long)         | final method                  | remove final
            Methods.shared(long)        | static method                 | make it an instance method
            Methods.nothing(long)       | void method                   | return a value
            Methods.hotNothing(long)    | void method                   | return a value
            Methods.hiddenEviction(long)| private method                | make it public
            Methods.readsAndWrites(long)| would skip its eviction       | split it
            FinalBean.find(long)        | final class                   | remove final from the class
            Keys.byObject(              | same on every node            | @CacheKey
            Keys.byInterface(           | abstract and not sealed       | use a record
            Keys.byEntity(              | JPA entity                    | use its id
            Keys.byNestedField(         | Filter.owner                  | @CacheKey
            Keys.byUnknownRoot(         | key "nmae"                    | must start with one of [name, result]
            Keys.byUnknownProperty(     | no property 'nmae'            | it has [id, name]
            Keys.byResult(              | known before it runs          | take the key from the arguments
            Values.stream(              | read only once                | collect it into a List
            Values.nestedResource(      | Upload.content                | cache the data
            Values.productName(         | cache "products" holds        | another cache name
            Values.productByName(       | can't match the key           | @CacheKey
            Writes.evictByName(         | can't match the key           | @CacheKey
            Writes.evictUnmarked(       | can't match the key           | @CacheKey
            Writes.evictByInt(          | can't match the key           | @CacheKey
            Writes.evictMistyped(       | no cache "prodcuts"           | the nearest is "products"
            Writes.evictAllAndKey(      | both all and key              | keep one
            Writes.evictResultBefore(   | before it runs                | remove before
            Writes.putOtherType(        | must return                   | or use @TieredEvict
            Options.bareNumber(long), ttl | "300" can't be used         | with its unit
            Options.noShards(long), shards | "0" can't be used          | from 1 to 1024
            Options.secondTtl(long), ttl | for the same cache           | set it once
            Options.badName(            | can't be a cache's name       | use letters
            Options.unknownCondition(   | is not a bean                 | @ApplicationScoped
            cache.brief.backup-ttl      | would not outlive             | longer than ttl
            NamedClass.second(          | answer for each other         | move the name to the methods
            Injections.unnamed          | inject it with its name       | @CacheName
            Injections.mistyped         | cache "products" holds        | another cache name
            KeyScope                    | several beans                 | keep one
            cache.products.ttl          | "ten minutes" can't be used   | such as 500ms
            default.jitter              | "150%" can't be used          | from 0% to 100%
            default.local-max-size      | "64" can't be used            | such as 512KB
            default.consistency         | "strong" can't be used        | one of broadcast
            cache.products.shards       | no effect without @HotKey     | add that to the cached method
            cache.products.local-tll    | is not an option              | the nearest is local-ttl
            default.nul-ttl             | is not an option              | the nearest is tieredcache.default.null-ttl
            default.lockTimeout         | tieredcache.default.lock      | tieredcache.default.lock-timeout
            tieredcache.redis.timeuot   | is not an option              | the nearest is tieredcache.redis.timeout
            tieredcache.namespace       | is required                   | the application's name
            """;

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    private final Refusal refusal = Refusal.of(CdiNode.with(
                    Catalog.class,
                    Methods.class,
                    FinalBean.class,
                    Keys.class,
                    Values.class,
                    Writes.class,
                    Options.class,
                    NamedClass.class,
                    Injections.class,
                    Tenants.class,
                    Users.class)
            .set("tieredcache.redis.uri", redis.uri())
            .set("tieredcache.cache.products.ttl", "ten minutes")
            .set("tieredcache.default.jitter", "150%")
            .set("tieredcache.default.local-max-size", "64")
            .set("tieredcache.default.consistency", "strong")
            .set("tieredcache.cache.products.shards", "4")
            .set("tieredcache.cache.products.local-tll", "1s")
            .set("tieredcache.default.nul-ttl", "1s")
            .set("tieredcache.default.lockTimeout", "1s")
            .set("tieredcache.redis.timeuot", "1s"));

    public record Product(long id, String name) {}

    public record Filter(String text, Object owner) {}

    public record Upload(String name, InputStream content) {}

    public interface Criterion {}

    @Entity
    public static class Row {
        @Id
        long id;
    }

    public static class NotABean implements CacheCondition {}

    @ApplicationScoped
    public static class Catalog {
        @TieredCached(name = "products")
        public Product find(long id) {
            return null;
        }
    }

    @ApplicationScoped
    @SuppressWarnings("UnusedMethod")
    public static class Methods {
        @TieredCached
        private String hidden(long id) {
            return "" + id;
        }

        @TieredCached
        public final String fixed(long id) {
            return "";
        }

        @TieredCached
        public static String shared(long id) {
            return "";
        }

        @TieredCached
        public void nothing(long id) {}

        @HotKey(shards = 2)
        public void hotNothing(long id) {}

        @TieredEvict(name = "products")
        private String hiddenEviction(long id) {
            return "" + id;
        }

        @TieredCached
        @TieredEvict(name = "products")
        public String readsAndWrites(long id) {
            return "";
        }
    }

    @Dependent
    public static final class FinalBean {
        @TieredCached
        public String find(long id) {
            return "";
        }
    }

    @ApplicationScoped
    public static class Keys {
        @TieredCached
        public String byObject(Object any) {
            return "";
        }

        @TieredCached
        public String byInterface(Criterion criterion) {
            return "";
        }

        @TieredCached
        public String byEntity(Row row) {
            return "";
        }

        @TieredCached
        public String byNestedField(List<Filter> filters) {
            return "";
        }

        @TieredCached(key = "nmae")
        public String byUnknownRoot(String name) {
            return "";
        }

        @TieredCached(key = "product.nmae")
        public String byUnknownProperty(Product product) {
            return "";
        }

        @TieredCached(key = "result.id")
        public Product byResult(String name) {
            return null;
        }
    }

    @ApplicationScoped
    public static class Values {
        @TieredCached
        public Stream<String> stream(long id) {
            return Stream.empty();
        }

        @TieredCached
        public List<Upload> nestedResource(long id) {
            return List.of();
        }

        @TieredCached(name = "products")
        public String productName(long id) {
            return "";
        }

        @TieredCached(name = "products")
        public Product productByName(String name) {
            return null;
        }
    }

    @ApplicationScoped
    public static class Writes {
        @TieredEvict(name = "products")
        public void evictByName(String name) {}

        @TieredEvict(name = "products")
        public void evictUnmarked(long id, String name) {}

        @TieredEvict(name = "products")
        public void evictByInt(int id) {}

        @TieredEvict(name = "prodcuts")
        public void evictMistyped(long id) {}

        @TieredEvict(name = "products", all = true, key = "id")
        public void evictAllAndKey(long id) {}

        @TieredEvict(name = "products", key = "result.id", before = true)
        public Product evictResultBefore() {
            return null;
        }

        @TieredPut(name = "products")
        public String putOtherType(long id) {
            return "";
        }
    }

    @ApplicationScoped
    public static class Options {
        @TieredCached(ttl = "300")
        public String bareNumber(long id) {
            return "";
        }

        @HotKey(shards = 0)
        public String noShards(long id) {
            return "";
        }

        @TieredCached(name = "twice", ttl = "1m")
        public String firstTtl(long id) {
            return "";
        }

        @TieredCached(name = "twice", ttl = "2m")
        public String secondTtl(long id) {
            return "";
        }

        @TieredCached(name = "a{b}")
        public String badName(long id) {
            return "";
        }

        @TieredCached(condition = NotABean.class)
        public String unknownCondition(long id) {
            return "";
        }

        @TieredCached(name = "brief", ttl = "1h")
        @DualKey(backupTtl = "1m")
        public String briefBackup(long id) {
            return "";
        }
    }

    @ApplicationScoped
    @TieredCached(name = "everything")
    public static class NamedClass {
        public String first(long id) {
            return "";
        }

        public String second(long id) {
            return "";
        }
    }

    @ApplicationScoped
    public static class Injections {
        @Inject
        TieredCache<Long, Product> unnamed;

        @Inject
        @CacheName("products")
        TieredCache<Long, String> mistyped;
    }

    @ApplicationScoped
    public static class Tenants implements KeyScope {
        @Override
        public String current(String cache) {
            return "tenant";
        }
    }

    @ApplicationScoped
    public static class Users extends Tenants {}

    @ApplicationScoped
    public static class FinalMethod {
        @TieredCached
        public final String fixed(long id) {
            return "";
        }
    }

    @ApplicationScoped
    public static class Client {
        @Inject
        FinalMethod bean;
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = MISTAKES)
    void theReportNamesEachMistakeWithItsMend(String where, String cause, String mend) {
        refusal.assertNames(where, cause, mend);
    }

    @Test
    void theReportListsNothingElseAndCountsThem() {
        long made = MISTAKES.lines().count();

        assertThat(refusal.mistakes()).hasSize((int) made);
        assertThat(refusal.failure()).hasMessageContaining("found " + made + " mistakes");
    }

    @Test
    void aRefusedApplicationHasNotTouchedRedis() {
        assertThat(redis.admin().dbSize()).isZero();
        assertThat(redis.admin().clientList().lines()).hasSize(1);
    }

    @Test
    void aFinalMethodOfAnInjectedBeanIsNamedByTheContainer() {
        assertThat(Refusal.of(CdiNode.with(FinalMethod.class, Client.class)).failure())
                .hasStackTraceContaining("FinalMethod.fixed(long)")
                .hasStackTraceContaining("final");
    }
}
