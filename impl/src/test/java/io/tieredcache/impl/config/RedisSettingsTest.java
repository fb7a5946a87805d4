package io.tieredcache.impl.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisSettingsTest {
    private final Problems problems = new Problems();

    private RedisSettings read(String... options) {
        Stream<String> lines = Arrays.stream(options).map(option -> "tieredcache.redis." + option);
        return RedisSettingsReader.read(
                Configs.of(Stream.concat(lines, Stream.of("tieredcache.namespace=shop"))
                        .toArray(String[]::new)),
                problems);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "redis://localhost|localhost:6379|||0",
                "' REDIS://my_redis:7000/3 '|my_redis:7000|||3",
                "redis://:p@ss/w+rd@[::1]:7000/|::1:7000||p@ss/w+rd|0",
                "redis://app:a%25b@cache.example|cache.example:6379|app|a%b|0",
                "redis://secret@cache|cache:6379||secret|0"
            })
    void urisAreReadAsPeopleTypeThem(String uri, String server, String user, String password, int database) {
        RedisSettings settings = read("uri=" + uri);
        assertThat(problems.isEmpty()).isTrue();
        assertThat(settings.servers())
                .map(address -> address.getHostString() + ":" + address.getPort())
                .containsExactly(server);
        assertThat(settings.credentials()).isEqualTo(new Credentials(user, password));
        assertThat(settings.database()).isEqualTo(database);
    }

    @Test
    void aListMayRepeatTheScheme() {
        RedisSettings settings = read("uri=redis://a, redis://b:2 ,c", "mode=Sentinel", "sentinel.primary=main");
        assertThat(settings.servers()).map(address -> address.getPort()).containsExactly(26379, 2, 26379);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "uri=localhost:6379|timeout=1s|does not start with redis://",
                "uri=redis://:hunter2@host:99999|timeout=1s|can't be read",
                "uri=redis://:hunter2%@host|timeout=1s|stray %",
                "uri=redis://:hunter2@host|password=other|differs from the URI's",
                "uri=redis://a,b|timeout=1s|set it to cluster or sentinel",
                "uri=redis://a/2|mode=cluster|must be 0 in a cluster",
                "uri=redis://a|mode=sentinel|sentinel monitor",
                "uri=redis://a|username=app|required with a user name",
                "uri=redis://a|read-from=replica|only in cluster or sentinel mode",
                "uri=redis://a|tls.trust-store=trust.p12|write rediss://",
                "uri=rediss://a|tls.trust-store=missing.p12|can't be opened"
            })
    void aMistakeIsNamedWithoutThePassword(String first, String second, String mend) {
        RedisSettings settings = read(first, second);
        assertThat(problems.report()).contains("1 mistake", mend).doesNotContain("hunter2");
        assertThat(String.valueOf(settings)).doesNotContain("hunter2");
    }

    @Test
    void aUriNeedsANamespace() {
        RedisSettingsReader.read(Configs.of("tieredcache.redis.uri=redis://a"), problems);
        assertThat(problems.report()).contains("tieredcache.namespace: is required");
    }
}
