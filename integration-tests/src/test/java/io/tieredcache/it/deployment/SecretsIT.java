package io.tieredcache.it.deployment;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Refusal;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Passwords and values appear in no log line, at any level, and in no deployment error. */
@TestInstance(PER_CLASS)
class SecretsIT {
    private static final String SECRET = "s3cr3t";

    @AutoClose
    private final Site site = new Site();

    /** Its constructor quotes its content when it refuses, as many do. */
    public record Token(String text, List<String> uses) {
        public Token {
            if (!uses.isEmpty()) {
                throw new IllegalArgumentException("already used: " + text);
            }
        }
    }

    @ApplicationScoped
    public static class Vault {
        @TieredCached(name = "texts", maxValueSize = "1KB", localTtl = "0")
        public String text(int repeats) {
            return SECRET.repeat(repeats);
        }

        @TieredCached(name = "sorted")
        public Set<String> sorted() {
            Set<String> set = new TreeSet<>(Comparator.comparing(String::length));
            set.add(SECRET);
            return set;
        }

        @TieredCached(name = "tokens")
        public Token token() {
            Token token = new Token(SECRET, new ArrayList<>());
            token.uses().add("login");
            return token;
        }

        @TieredCached(name = "lengths")
        public int length(String text) {
            return text.length();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tieredcache.redis.uri     | http://:s3cr3t@SERVER
            tieredcache.redis.uri     | redis://:s3cr3t@SERVER/zero
            tieredcache.redis.uri     | redis://:s3cr3t%@SERVER
            tieredcache.redis.uri     | redis://:s3cr3t
            tieredcache.redis.uri     | redis://SERVER?password=s3cr3t
            tieredcache.redis.url     | redis://:s3cr3t@SERVER
            tieredcache.redis.pasword | s3cr3t
            """)
    void aRefusedSettingIsNamedWithoutItsPassword(String property, String value) {
        try (Log log = Log.capture()) {
            Refusal refusal = Refusal.of(site.node(Vault.class)
                    .set(property, value.replace("SERVER", site.redis.address().toString())));

            refusal.assertNames(property, property);
            assertThat(Throwables.getStackTrace(refusal.failure())).doesNotContain(SECRET);
            assertThat(log.lines()).noneMatch(line -> line.contains(SECRET));
        }
    }

    @Test
    void twoPasswordsThatDifferAreRefusedWithoutEither() {
        Refusal refusal = Refusal.of(site.node(Vault.class)
                .set("tieredcache.redis.uri", "redis://:" + SECRET + "1@" + site.redis.address())
                .set("tieredcache.redis.password", SECRET + "2"));

        refusal.assertNames("tieredcache.redis.password", "differs");
        assertThat(refusal.failure()).hasMessageNotContaining(SECRET);
    }

    @Test
    void aWrongPasswordAndAnOutageAreLoggedWithoutThePassword() {
        try (Log log = Log.capture();
                RedisServer redis = RedisServer.start("--requirepass", "another");
                CdiNode node = site.node(Vault.class)
                        .set("tieredcache.redis.uri", "redis://:" + SECRET + "@" + redis.address())
                        .start()) {
            assertThat(node.bean(Vault.class).text(1)).isEqualTo(SECRET);
            soon().until(() -> !log.warnings("WRONGPASS").isEmpty());
            redis.kill();
            node.bean(TieredCaches.class).evict("texts", 1);
            node.close();

            assertThat(log.lines()).noneMatch(line -> line.contains(SECRET));
        }
    }

    @Test
    void resultsAndKeysThatCannotBeStoredAreExplainedWithoutTheirContent() {
        try (Log log = Log.capture();
                CdiNode node = site.node(Vault.class).start()) {
            Vault vault = node.bean(Vault.class);

            vault.text(1000);
            vault.sorted();
            vault.token();
            vault.length(SECRET.repeat(20_000));

            assertThat(List.of("texts", "sorted", "tokens", "lengths"))
                    .allSatisfy(
                            cache -> assertThat(log.warnings("Cache " + cache)).hasSize(1));
            assertThat(log.lines()).noneMatch(line -> line.contains(SECRET));
        }
    }

    @Test
    void aDamagedEntryIsNotQuoted() {
        try (Log log = Log.capture();
                CdiNode node = site.node(Vault.class).start()) {
            node.bean(Vault.class).text(2);
            String name = Site.entry("texts", "2");
            site.redis.admin().setrange(name, site.redis.admin().strlen(name) - 1, "x");

            node.bean(Vault.class).text(2);

            assertThat(Site.statistics(node, "texts").damagedEntries()).isPositive();
            assertThat(log.lines()).noneMatch(line -> line.contains(SECRET));
        }
    }
}
