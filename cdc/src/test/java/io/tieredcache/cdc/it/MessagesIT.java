package io.tieredcache.cdc.it;

import static io.tieredcache.cdc.it.Samples.canal;
import static io.tieredcache.cdc.it.Samples.canalStatement;
import static io.tieredcache.cdc.it.Samples.debezium;
import static io.tieredcache.cdc.it.Samples.json;
import static io.tieredcache.cdc.it.Samples.withSchema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tieredcache.cdc.ChangeEvents;
import io.tieredcache.cdc.NotAppliedException;
import io.tieredcache.cdc.it.Stamps.Listing;
import io.tieredcache.cdc.it.Stamps.Size;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Log;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What each message has evicted by the time that the call returns. */
class MessagesIT {
    private static final UUID ID = new UUID(0x4142434445464748L, 0x494a4b4c4d4e4fe9L);
    private static final String KETTLE = "{'id':1,'name':'kettle'}";
    private static final String PRODUCTS = "1 2 3 max";
    private static final String NAMES = "kettle boiler";
    private static final String MAPPED = PRODUCTS + " " + NAMES + " variant listing brand3 brand4";
    private static final int LIMIT = 2 << 20;

    private static RedisServer redis;
    private static Nodes nodes;
    private static Stamps stamps;
    private static ChangeEvents events;

    @AutoClose
    private final Log log = Log.capture();

    @BeforeAll
    static void start() {
        redis = RedisServer.start();
        nodes = new Nodes(redis)
                .cdc("cache.products", "shop.product(id)")
                .cdc("cache.names", "shop.product(name)")
                .cdc("cache.variants", "variant(product, size, day, gift)")
                .cdc("cache.listings", "listing(region, page)")
                .cdc("tag.brand", "brand(id)")
                .cdc("messages.max-size", "2 MB");
        // Each read asks Redis, so an eviction that has reached only this node does not count.
        nodes.settings.put("tieredcache.default.local-enabled", "false");
        CdiNode node = nodes.start(Nodes.measured(nodes.node(Stamps.class)));
        stamps = node.bean(Stamps.class);
        events = node.bean(ChangeEvents.class);
    }

    @AfterAll
    static void stop() {
        nodes.close();
        redis.close();
    }

    private static String evictedBy(Runnable action) {
        Map<String, Supplier<?>> reads = new LinkedHashMap<>();
        IntStream.rangeClosed(1, 3).forEach(id -> reads.put(Integer.toString(id), () -> stamps.product(id)));
        reads.put("max", () -> stamps.product(Long.MAX_VALUE));
        reads.put("kettle", () -> stamps.name("kettle"));
        reads.put("boiler", () -> stamps.name("boiler"));
        reads.put("variant", () -> stamps.variant(ID, Size.SMALL, LocalDate.of(1970, 1, 11), true));
        reads.put("listing", () -> stamps.listing(new Listing("eu", 2)));
        reads.put("brand3", () -> stamps.offer(3));
        reads.put("brand4", () -> stamps.offer(4));
        reads.put("deal", () -> stamps.deal("eu"));
        Map<String, Entry> entries = new LinkedHashMap<>();
        reads.forEach((name, read) -> entries.put(name, new Entry(read)));
        action.run();
        return entries.keySet().stream()
                .filter(name -> !entries.get(name).isKept())
                .collect(Collectors.joining(" "));
    }

    static Stream<Arguments> canalMessages() {
        String row = "[{'id':'1','name':'kettle','price':'5'}]";
        return Stream.of(
                arguments("1 kettle", canal("INSERT", "product", row, "null")),
                arguments("1 kettle", canal("DELETE", "PRODUCT", row, "null")),
                arguments("1 kettle", canal("UPDATE", "product", row, "[{'price':'4'}]")),
                arguments("1 2 kettle boiler", canal("UPDATE", "product", row, "[{'id':'2','name':'boiler'}]")),
                arguments(
                        "3 max",
                        canal(
                                "INSERT",
                                "product",
                                "[{'ID':'3','name':null},{'id':'9223372036854775807','name':''}]",
                                "null")),
                arguments(
                        "variant",
                        canal(
                                "INSERT",
                                "variant",
                                "[{'product':'ABCDEFGHIJKLMNOé','size':'SMALL','day':'1970-01-11','gift':'1'}]",
                                "null")),
                arguments("brand3", canal("DELETE", "brand", "[{'id':'3'}]", "null")),
                arguments("", canal("INSERT", "unmapped", row, "null")),
                arguments("", canal("INSERT", "product", row, "null").replace("shop", "archive")),
                arguments(PRODUCTS + " " + NAMES, canalStatement("TRUNCATE", true, "product", "TRUNCATE product")),
                arguments(
                        "listing brand3 brand4", canalStatement("ERASE", true, "listing", "DROP TABLE listing, brand")),
                arguments(MAPPED, canalStatement("QUERY", true, "", "DROP DATABASE IF EXISTS `shop`")),
                arguments("", canalStatement("QUERY", true, "", "CREATE DATABASE other")),
                arguments("", canalStatement("QUERY", false, "product", "UPDATE product SET price = 1")));
    }

    static Stream<Arguments> debeziumMessages() {
        String variant = "{'product':'QUJDREVGR0hJSktMTU5P6Q==','size':'SMALL','day':10,'gift':true}";
        Stream<Arguments> plain = Stream.of(
                arguments("1 kettle", debezium("c", "product", "null", KETTLE)),
                arguments("1 kettle", debezium("r", "product", "null", KETTLE)),
                arguments("1 kettle", debezium("d", "product", KETTLE, "null")),
                arguments("1 kettle boiler", debezium("u", "product", KETTLE, "{'id':1,'name':'boiler'}")),
                arguments("max", debezium("c", "product", "null", "{'id':9223372036854775807,'name':null}")),
                arguments(
                        "1 kettle", debezium("u", "product", KETTLE, "{'id':1,'name':'__debezium_unavailable_value'}")),
                arguments(
                        "1 kettle",
                        debezium("c", "product", "null", KETTLE)
                                .replace(json("'db':'shop'"), json("'db':'pg','schema':'shop'"))),
                arguments("2", debezium("c", "product", "null", "{'ID':{'scale':1,'value':'FA=='},'NAME':'x'}")),
                arguments("variant", debezium("c", "variant", "null", variant)),
                arguments("listing", debezium("c", "listing", "null", "{'region':'eu','page':2.0}")),
                arguments(PRODUCTS + " " + NAMES, debezium("t", "product", "null", "null")),
                arguments(
                        "listing",
                        json(
                                "{'source':{'db':'shop','table':'listing'},'databaseName':'shop','ddl':'ALTER TABLE listing ADD x INT','tableChanges':[]}")),
                arguments(
                        "",
                        json("{'source':{'db':'shop','table':''},'op':'m','message':{'prefix':'a','content':'Yg=='}}")),
                arguments(
                        "",
                        json("{'status':'BEGIN','id':'571:53','ts_ms':1,'event_count':null,'data_collections':null}")),
                arguments("", json("{'ts_ms':1798000000123}")),
                arguments("", "null"));
        return Stream.concat(
                plain.flatMap(sample ->
                        Stream.of(sample, arguments(sample.get()[0], withSchema((String) sample.get()[1])))),
                Stream.of(
                        arguments("", null),
                        arguments("", ""),
                        arguments("", json("{'schema':null,'payload':null}")),
                        arguments(
                                "3",
                                withSchema(
                                        debezium("c", "product", "null", "{'id':'ASw=','name':'x'}"),
                                        "{'type':'bytes','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'},'field':'id'}")),
                        arguments(
                                "variant",
                                withSchema(
                                        debezium("c", "variant", "null", variant),
                                        "{'type':'bytes','field':'product'},{'type':'int32','name':'io.debezium.time.Date','field':'day'}"))));
    }

    static Stream<Arguments> plainMessages() {
        return Stream.of(
                arguments("2", json("{'tieredcache':1,'cache':'products','key':2}")),
                arguments("2", json("\uFEFF {'tieredcache':1,'cache':'products','key':['2']}\r\n")),
                arguments("listing", json("{'tieredcache':1,'cache':'listings','key':['eu',2]}")),
                arguments(
                        "variant",
                        json("{'tieredcache':1,'cache':'variants','key':['" + ID + "','SMALL','1970-01-11',true]}")),
                arguments("deal", json("{'tieredcache':1,'cache':'deals','all':true}")),
                arguments("brand4", json("{'tieredcache':1,'tag':'brand','value':4}")),
                arguments("brand3 brand4", json("{'tieredcache':1,'tag':'catalog'}")),
                arguments("3", json("{'tieredcache':1,'durable':true,'cache':'products','texts':['3']}")),
                arguments(
                        PRODUCTS,
                        json("{'tieredcache':1,'durable':true,'cache':'products','texts':['of,another,type']}")));
    }

    @ParameterizedTest
    @MethodSource({"canalMessages", "debeziumMessages", "plainMessages"})
    void aMessageEvictsExactly(String evicted, String message) {
        assertThat(evictedBy(() -> assertThat(events.apply(message).refusal()).isEmpty()))
                .isEqualTo(evicted);
        assertThat(evictedBy(() -> events.apply(message == null ? null : message.getBytes(UTF_8))))
                .isEqualTo(evicted);
        assertThat(log.warnings()).isEmpty();
    }

    static Stream<Arguments> uncertainMessages() {
        return Stream.of(
                arguments(PRODUCTS + " " + NAMES, "REPLICA IDENTITY FULL", debezium("u", "product", "null", KETTLE)),
                arguments(
                        PRODUCTS + " kettle",
                        "column id holds text",
                        debezium("c", "product", "null", "{'id':'ASw=','name':'kettle'}")),
                arguments(
                        PRODUCTS,
                        "a very large number",
                        debezium("c", "product", "null", "{'id':1e999999999,'name':'x'}")),
                arguments(
                        PRODUCTS + " " + NAMES,
                        "binlog_format=ROW",
                        canalStatement("UPDATE", false, "product", "UPDATE product SET price = 1")),
                arguments(
                        "1 " + NAMES,
                        "number of an ENUM",
                        canal("INSERT", "product", "[{'id':'1','name':'2'}]", "null")
                                .replace("varchar(40)", "enum('x','kettle')")));
    }

    @ParameterizedTest
    @MethodSource("uncertainMessages")
    void whereTheKeyIsNotCertainTheCacheIsClearedAndTheLogSaysWhy(String evicted, String warning, String message) {
        assertThat(evictedBy(() -> assertThat(events.apply(message).refusal()).isEmpty()))
                .isEqualTo(evicted);
        assertThat(log.warnings(warning)).isNotEmpty();
    }

    static Stream<Arguments> malformedMessages() {
        return Stream.of(
                arguments("not JSON, or repeats a name, near character", "secret"),
                arguments("not JSON", "{'tieredcache':1,'cache':'products','key':1"),
                arguments("repeats a name", "{'tieredcache':1,'cache':'products','key':1,'key':2}"),
                arguments("more than one JSON value", "{'tieredcache':1,'cache':'products','key':1} 2"),
                arguments("more than 64 levels", "[".repeat(100_000)),
                arguments("not an object in Canal's flat format", "[1]"),
                arguments("not an object in Canal's flat format", KETTLE),
                arguments("ExtractNewRecordState", withSchema(KETTLE)),
                arguments("\"op\" is none of", debezium("secret", "product", "null", KETTLE)),
                arguments("\"data\" must be an array of objects", canal("INSERT", "product", "['secret']", "null")),
                arguments("lacks \"table\"", canal("INSERT", "", "[" + KETTLE + "]", "null")),
                arguments("reads only \"tieredcache\":1", "{'tieredcache':2,'cache':'products','key':1}"),
                arguments(
                        "no cache \"pro?duct\"; the nearest is \"products\"",
                        "{'tieredcache':1,'cache':'pro\\nduct','key':1}"),
                arguments("no tag \"brands\"", "{'tieredcache':1,'tag':'brands','value':1}"),
                arguments(
                        "unknown field \"keys\"; the nearest is \"key\"",
                        "{'tieredcache':1,'cache':'products','keys':[1]}"),
                arguments("either \"key\" or \"all\"", "{'tieredcache':1,'cache':'products'}"),
                arguments("takes 1 value (Long), not 2", "{'tieredcache':1,'cache':'products','key':[1,2]}"),
                arguments("can't be read as java.lang.Long", "{'tieredcache':1,'cache':'products','key':'secret'}"),
                arguments("takes a \"value\"", "{'tieredcache':1,'tag':'brand'}"),
                arguments("no KeyScope", "{'tieredcache':1,'cache':'products','key':1,'tenant':'secret'}"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("malformedMessages")
    void aMalformedMessageIsRefusedWithItsCauseAndEvictsNothing(String cause, String message) {
        assertThat(evictedBy(
                        () -> assertThat(events.apply(json(message)).refusal().orElseThrow())
                                .contains(cause)
                                .doesNotContain("secret")))
                .isEmpty();
    }

    @Test
    void aRefusalIsLoggedAndCounted() {
        assertThat(events.apply(new byte[] {0, 0, (byte) 0xC3, 1}).isApplied()).isFalse();
        assertThat(log.warnings("Refused a change message: it is not UTF-8")).hasSize(1);
        Nodes.soon().until(() -> Nodes.metric("messages.refused") > 0);
    }

    @Test
    void anOversizedMessageIsRefusedAndClearsWhatItMayHaveChanged() {
        String small = debezium("c", "product", "null", KETTLE);
        String atTheLimit = small + " ".repeat(LIMIT - small.length());
        assertThat(evictedBy(() -> events.apply(atTheLimit))).isEqualTo("1 kettle");
        for (String large :
                List.of(atTheLimit + " ", '"' + "語".repeat(LIMIT / 3 + 1) + '"', "[" + "0,".repeat(LIMIT / 4) + "0]")) {
            assertThat(evictedBy(() -> assertThat(events.apply(large).refusal().orElseThrow())
                            .contains("tieredcache.cdc.messages.max-size")))
                    .isEqualTo(MAPPED);
        }
    }

    @Test
    void aMessageWithMoreKeysThanFitInMemoryClears() {
        String rows = IntStream.range(100, 20_100)
                .mapToObj(id -> "{'id':'" + id + "','name':'n" + id + "'}")
                .collect(Collectors.joining(",", "[", "," + KETTLE + "]"));
        assertThat(evictedBy(() -> events.apply(canal("INSERT", "product", rows, "null"))))
                .isIn(PRODUCTS + " kettle", "1 " + NAMES, PRODUCTS + " " + NAMES);
    }

    @Test
    void aDurableEvictionOfAnUnknownCacheIsLeftForAnotherNode() {
        assertThatThrownBy(() -> events.apply(json("{'tieredcache':1,'durable':true,'cache':'reviews','all':true}")))
                .isInstanceOf(NotAppliedException.class)
                .hasMessageContaining("reviews");
    }
}
