package io.tieredcache.impl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leangen.geantyref.TypeToken;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    private static final AtomicBoolean INITIALISED = new AtomicBoolean();

    interface Offer {}

    static class Stranger {
        static {
            INITIALISED.set(true);
        }
    }

    record Stock(int count, List<String> names, List<Long> ids) {
        Stock {
            if (count < 0) {
                throw new IllegalArgumentException("secret");
            }
        }
    }

    private static void assertDamaged(Trips<?> trips, String json, String reason) {
        assertThatThrownBy(() -> trips.decode(json.replace('\'', '"')))
                .isInstanceOf(DamagedValueException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "secret",
                "{'count':1,'names':[]}",
                "[]",
                "[1,[]]",
                "[1,[],[],'secret']",
                "[1,[],[]",
                "{'count':1,'names':[],'ids':[],'secret':1}",
                "{'count':1,'names':[],'ids':[]} 1",
                "{'count':null,'names':[],'ids':[]}",
                "{'count':1.5,'names':[],'ids':[]}",
                "{'count':'1','names':[],'ids':[]}",
                "{'count':99999999999,'names':[],'ids':[]}",
                "{'count':-1,'names':[],'ids':[]}",
                "{'count':1,'names':[1],'ids':[]}",
                "{'count':1,'names':{'@type':'HashSet','@value':[]},'ids':[]}",
                "{'count':1,'names':{'@type':'emptyList','@value':['secret']},'ids':[]}",
                "{'count':1,'names':{'@ref':1},'ids':[]}",
                "{'@graph':{'count':1,'names':{'@id':2000000000,'@value':[]},'ids':[]}}",
                "{'@graph':{'count':1,'names':{'@id':1,'@value':['secret']},'ids':{'@ref':1}}}"
            })
    void whatWasNeverWrittenIsDamage(String json) {
        Trips<Stock> trips = Trips.of(Stock.class);
        assertThat(trips.decode("{\"count\":1,\"names\":[],\"ids\":[]}").value())
                .isEqualTo(new Stock(1, List.of(), List.of()));
        assertDamaged(trips, json, "");
    }

    @Test
    void aClassThatIsNoSubtypeIsNeverInitialised() {
        String json = "{'@type':'" + Stranger.class.getName() + "#x'}";
        assertDamaged(Trips.of(Offer.class), json, "no known subtype");
        assertDamaged(Trips.of(Object.class), json, "no known subtype");
        assertThat(INITIALISED).isFalse();
    }

    @Test
    void aJdkTypeNeverAsksTheLoader() {
        ClassLoader forbidden = new ClassLoader() {
            @Override
            public Class<?> loadClass(String name) {
                INITIALISED.set(true);
                return Stranger.class;
            }
        };
        assertDamaged(Trips.of(Object.class, forbidden), "{'@type':'java.io.File','@value':'a'}", "no known subtype");
        assertThat(INITIALISED).isFalse();
    }

    @Test
    void bytesThatAreNoUtf8AreDamageButTheReplacementCharacterIsText() {
        Trips<String> trips = Trips.of(String.class);
        assertThatThrownBy(() -> trips.decode(new byte[] {'"', (byte) 0xFF, '"'}))
                .isInstanceOf(DamagedValueException.class);
        assertThat(trips.hits("a\uFFFD")).containsOnly("a\uFFFD");
    }

    @Test
    void deepNestingIsRefused() {
        String lists = "{'@type':'ArrayList','@value':[".repeat(100_000);
        assertDamaged(Trips.of(Object.class), lists, "nests too deeply");
        assertDamaged(Trips.of(Object.class), "{'@graph':" + lists, "nests too deeply");
    }

    @Test
    void aHugeNumberIsRefusedBeforeItIsParsed() {
        assertDamaged(Trips.of(BigDecimal.class), "'" + "9".repeat(5_000_000) + "'", "IllegalArgument");
    }

    @Test
    void aKeyThatWouldTakeAgesToHashIsRefused() {
        String list = "{'@id':60,'@type':'ArrayList','@value':[]}";
        for (int id = 59; id > 0; id--) {
            list = "{'@id':%d,'@type':'ArrayList','@value':[%s,{'@ref':%d}]}".formatted(id, list, id + 1);
        }
        Trips<List<Object>> lists = Trips.of(new TypeToken<>() {});
        assertThat(lists.decode(("{'@graph':[" + list + "]}").replace('\'', '"'))
                        .immutable())
                .isFalse();
        assertDamaged(Trips.of(Object.class), "{'@graph':{'@type':'HashSet','@value':[" + list + "]}}", "Unstorable");
    }

    @ParameterizedTest
    @CsvSource({"HashSet, %d, 4294967297", "Set.of, %d, 4000", "Hashtable, '[%d,1]', 3071"})
    void keysThatAllCollideAreRefused(String kind, String item, long collidingStep) {
        Trips<?> trips = item.startsWith("[")
                ? Trips.of(new TypeToken<Map<Long, Long>>() {})
                : Trips.of(new TypeToken<Set<Long>>() {});
        LongFunction<String> json = step -> LongStream.range(0, 2000)
                .mapToObj(i -> item.replace("%d", Long.toString(i * step)))
                .collect(Collectors.joining(",", "{\"@type\":\"" + kind + "\",\"@value\":[", "]}"));
        assertThat(trips.decode(json.apply(1)).heapBytes()).isGreaterThan(2000 * 24);
        assertDamaged(trips, json.apply(collidingStep), "Unstorable");
    }

    @Test
    void aCycleThatNobodyCouldHaveBuiltIsRefused() {
        assertDamaged(
                Trips.of(Object.class), "{'@graph':{'@id':1,'@type':'List.of','@value':[{'@ref':1}]}}", "Unstorable");
    }
}
