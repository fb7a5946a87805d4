package io.tieredcache.impl.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheSettingsTest {
    private final Problems problems = new Problems();
    private final Declaration annotations = new Declaration();

    private CacheSettings read(String... lines) {
        return new CacheSettingsReader(Configs.of(lines), "products", annotations, problems)
                .first()
                .settings();
    }

    @Test
    void theOwnPropertyBeatsTheAnnotationWhichBeatsTheDefaultProperty() {
        assertThat(read().ttl()).hasMinutes(5);
        assertThat(read("tieredcache.default.ttl=3m").ttl()).hasMinutes(3);
        annotations.set(CacheOptions.TTL, "2m", "find", problems);
        assertThat(read("tieredcache.default.ttl=3m").ttl()).hasMinutes(2);
        assertThat(read("tieredcache.default.ttl=3m", "tieredcache.cache.products.ttl=1m")
                        .ttl())
                .hasMinutes(1);
        assertThat(problems.isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "500ms,500",
        "' 30S ',30000",
        "5 m,300000",
        "1.5h,5400000",
        "1D,86400000",
        "pt2m,120000",
        "0,0",
        "'10s\r',10000"
    })
    void durationsAreReadAsPeopleTypeThem(String text, long millis) {
        assertThat(read("tieredcache.cache.products.local-ttl=" + text).localTtl())
                .isEqualTo(Duration.ofMillis(millis));
        assertThat(problems.isEmpty()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "ttl,300,with its unit",
        "ttl,-5s,with its unit",
        "ttl,PT-5S,from 1ms",
        "ttl,0,at least 1ms",
        "ttl,999999999d,to 3650d",
        "ttl,'1,5h',with its unit",
        "jitter,150%,0% to 100%",
        "jitter,0.2,a percentage",
        "local-max-size,1000,with its unit",
        "local-max-entries,1.000,in digits alone",
        "consistency,strong,'broadcast, ttl, version'",
        "enabled,maybe,true or false",
        "shards,4,without @HotKey",
        "backup-ttl,2h,without @DualKey"
    })
    void aBadValueIsNamedWithItsMend(String option, String text, String mend) {
        read("tieredcache.cache.products." + option + "=" + text);
        assertThat(problems.report()).contains("1 mistake", "tieredcache.cache.products." + option, mend);
    }

    @Test
    void nullsLiveNoLongerThanValues() {
        assertThat(read("tieredcache.default.ttl=10s").nullTtl()).hasSeconds(10);
    }

    @Test
    void aBackupMustOutliveItsMainKey() {
        annotations.useDualKey();
        read("tieredcache.default.ttl=2h");
        assertThat(problems.report()).contains("make backup-ttl longer than ttl");
    }

    @Test
    void twoMethodsMayNotDisagreeOnAnOption() {
        annotations.set(CacheOptions.TTL, "1m", "find", problems);
        annotations.set(CacheOptions.TTL, "60s", "findAgain", problems);
        assertThat(problems.isEmpty()).isTrue();
        annotations.set(CacheOptions.TTL, "2m", "findOther", problems);
        assertThat(problems.report()).contains("findOther", "find, ttl");
    }

    @Test
    void jitterIsDrawnPerWriteWithinItsBound() {
        Jitter jitter = read().jitter();
        List<Long> lives =
                LongStream.range(0, 1000).mapToObj(i -> jitter.addTo(100_000)).toList();
        assertThat(lives).allMatch(life -> life >= 100_000 && life <= 120_000);
        assertThat(lives).anyMatch(life -> life < 105_000).anyMatch(life -> life > 115_000);
    }

    @ParameterizedTest
    @CsvSource({
        "tieredcache.cache.products.locl-ttl,the nearest is local-ttl",
        "tieredcache.cache.products.TTL,write tieredcache.cache.products.ttl",
        "tieredcache.cache.products.localTtl,the nearest is local-ttl",
        "tieredcache.cache.products.local_ttl,write tieredcache.cache.products.local-ttl",
        "TieredCache.namespace,write tieredcache.namespace",
        "tieredcache.defaults.ttl,the nearest is tieredcache.default.ttl",
        "tieredcache.cdc.messages.wait,the artifact io.tieredcache:tieredcache-cdc",
        "%prod.tieredcache.redis.url,the nearest is tieredcache.redis.uri"
    })
    void aPropertyThatNothingReadsIsAMistake(String property, String mend) {
        PropertyAudit.run(Configs.of(property + "=1m"), List.of("products"), problems);
        assertThat(problems.report()).contains(property, mend);
    }

    @Test
    void settingsForAnotherApplicationsCacheAreNoMistake() {
        PropertyAudit.run(Configs.of("tieredcache.cache.orders.ttl=1m"), List.of("products"), problems);
        assertThat(problems.isEmpty()).isTrue();
    }
}
