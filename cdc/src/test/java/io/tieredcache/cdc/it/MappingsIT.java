package io.tieredcache.cdc.it;

import static io.tieredcache.cdc.it.Samples.debezium;
import static io.tieredcache.cdc.it.Samples.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.config.EnvConfigSource;
import io.tieredcache.KeyScope;
import io.tieredcache.TieredCached;
import io.tieredcache.cdc.ChangeEvents;
import io.tieredcache.cdc.Row;
import io.tieredcache.cdc.TableMapping;
import io.tieredcache.cdc.TableMappings;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Log;
import jakarta.enterprise.context.ApplicationScoped;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Mappings in the configuration and in beans, and their check at deployment. */
class MappingsIT {
    private static final String CDC = "tieredcache.cdc.";

    @ApplicationScoped
    static class Tenants implements KeyScope {
        private String tenant;

        @Override
        public String current(String cache) {
            return cache.equals("deals") ? null : tenant;
        }

        Entry entry(String name, Supplier<?> read) {
            return new Entry(() -> {
                tenant = name;
                return read.get();
            });
        }
    }

    @ApplicationScoped
    static class Computed implements TableMappings {
        @Override
        public List<TableMapping> mappings() {
            return List.of(
                    TableMapping.keys(
                                    "product",
                                    "names",
                                    String.class,
                                    row -> row.get("name", String.class).toLowerCase(Locale.ROOT))
                            .tenant(Row::database),
                    TableMapping.tag("product", "brand", Integer.class, row -> row.get("id", Integer.class) + 100));
        }
    }

    @ApplicationScoped
    static class Mistaken implements TableMappings {
        @Override
        public List<TableMapping> mappings() {
            return List.of(
                    TableMapping.keys("product", "products", String.class, Row::database),
                    TableMapping.all("deal", "deal"),
                    TableMapping.tag("brand", "brands", "id"));
        }

        @TieredCached(name = "priced")
        public String priced(BigDecimal price) {
            return "";
        }
    }

    @Test
    void allMistakesFailTheDeploymentTogether() {
        assertThatThrownBy(CdiNode.with(Stamps.class, Mistaken.class)
                        .set(CDC + "cache.products", "product(id, region)")
                        .set(CDC + "cache.listings", "listing(region), a.b.c(region, page)")
                        .set(CDC + "cache.priced", "product(price)")
                        .set(CDC + "cache.names", "product")
                        .set(CDC + "cache.deals", "deal(region) tenant(shop)")
                        .set(CDC + "cache.offer", "offer(id)")
                        .set(CDC + "tag.catalog", "season(id)")
                        .set(CDC + "binlog.url", "mysql://127.0.0.1")
                        .set(CDC + "binlog.uri", "mysql://root:hunter2@127.0.0.1/shop")
                        .set(CDC + "binlog.lease", "5")
                        .set(CDC + "binlog.tls.trust-store", "trust.p12")::start)
                .hasMessageContainingAll(
                        "15 mistakes",
                        "cache.products: table product does not fit the key of cache products: it takes 1 column (Long), not 2",
                        "it takes 2 columns (String, int), not 1",
                        "\"a.b.c\" is no table's name",
                        "a column can't be matched exactly with java.math.BigDecimal",
                        "\"product\" is no mapping; write table(column, ...)",
                        "no KeyScope bean",
                        "the nearest is tieredcache.cdc.cache.offers",
                        "does not fit tag catalog",
                        "the nearest is tieredcache.cdc.binlog.uri",
                        "write mysql://host:3306",
                        "binlog.lease",
                        "is not used without tieredcache.cdc.binlog.tls.enabled=true",
                        "Mistaken: table product does not fit the key of cache products: its function must give java.lang.Long",
                        "there is no cache \"deal\" (the nearest is \"deals\")",
                        "the nearest is \"brand\"")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aBinlogNeedsAUserAndAMapping() {
        assertThatThrownBy(CdiNode.with(Stamps.class).set(CDC + "binlog.uri", "JDBC:MariaDB://127.0.0.1/ ")::start)
                .hasMessageContainingAll("2 mistakes", "no table is mapped", "binlog.username: is required");
    }

    @Test
    void withAKeyScopeAMappingMustSayWhoseEntriesItEvicts() {
        assertThatThrownBy(CdiNode.with(Stamps.class, Tenants.class).set(CDC + "cache.products", "product(id)")::start)
                .hasMessageContaining("add tenant(<column>), or shared");
    }

    @Test
    void theTenantColumnPicksTheScope() {
        try (CdiNode node = CdiNode.with(Stamps.class, Tenants.class)
                .sources(new EnvConfigSource(
                        Map.of(
                                "TIEREDCACHE_CDC_CACHE_PRODUCTS",
                                " `Shop` . `Product` ( `id` )\n TENANT( shop_id ) ,\r\n"),
                        300))
                .set(CDC + "cache.deals", "product(name) shared")
                .start()) {
            Stamps stamps = node.bean(Stamps.class);
            Tenants tenants = node.bean(Tenants.class);
            ChangeEvents events = node.bean(ChangeEvents.class);
            List<Entry> moved = List.of(
                    tenants.entry("7", () -> stamps.product(1)),
                    tenants.entry("8", () -> stamps.product(1)),
                    tenants.entry("9", () -> stamps.deal("a")));
            Entry ofAnother = tenants.entry("9", () -> stamps.product(1));

            events.apply(
                    debezium("u", "product", "{'id':1,'shop_id':7,'name':'a'}", "{'id':1,'shop_id':8,'name':'a'}"));
            moved.forEach(Entry::assertEvicted);
            ofAnother.assertKept();

            assertThat(events.apply(json("{'tieredcache':1,'cache':'products','key':1}"))
                            .refusal()
                            .orElseThrow())
                    .contains("needs \"tenant\"");
            events.apply(json("{'tieredcache':1,'cache':'products','key':1,'tenant':9}"));
            ofAnother.assertEvicted();
        }
    }

    @Test
    void aBeanComputesKeysAndOneThatThrowsClears() {
        try (CdiNode node = CdiNode.with(Stamps.class, Tenants.class, Computed.class)
                        .start();
                Log log = Log.capture()) {
            Stamps stamps = node.bean(Stamps.class);
            Tenants tenants = node.bean(Tenants.class);
            List<Entry> changed = List.of(
                    tenants.entry("shop", () -> stamps.name("kettle")), tenants.entry("any", () -> stamps.offer(101)));
            Entry other = tenants.entry("other", () -> stamps.name("kettle"));

            node.bean(ChangeEvents.class).apply(debezium("c", "product", "null", "{'id':1,'name':'Kettle'}"));
            changed.forEach(Entry::assertEvicted);
            other.assertKept();

            node.bean(ChangeEvents.class).apply(debezium("c", "product", "null", "{'id':1,'name':null}"));
            other.assertEvicted();
            assertThat(log.warnings("making the key threw java.lang.NullPointerException"))
                    .hasSize(1);
        }
    }
}
