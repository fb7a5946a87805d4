package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** Whatever sits under an entry's name in Redis, a call gets the method's result. */
@TestInstance(PER_CLASS)
class DamageIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode node = site.start(site.node(Shelf.class).set("tieredcache.default.local-enabled", false));
    private final Shelf shelf = node.bean(Shelf.class);
    private final Jedis redis = site.redis.admin();

    enum Damage {
        CHANGED_VALUE,
        TRUNCATED,
        EMPTIED,
        BARE_JSON,
        JAVA_SERIALIZATION;

        String applyTo(String entry) {
            return switch (this) {
                case CHANGED_VALUE -> entry.replace("sound", "wrong");
                case TRUNCATED -> entry.substring(0, entry.length() - 1);
                case EMPTIED -> "";
                case BARE_JSON -> "\"wrong\"";
                case JAVA_SERIALIZATION -> "\u00ac\u00ed\0\5t\0\5wrong";
            };
        }
    }

    Stream<Arguments> damages() {
        return Stream.of(Kind.values())
                .flatMap(kind -> Stream.of(Damage.values()).map(damage -> Arguments.of(kind, damage)));
    }

    @ParameterizedTest
    @MethodSource("damages")
    void aDamagedEntryIsACountedMissAndIsReplaced(Kind kind, Damage damage) {
        String key = storedEverywhere(kind);
        long damaged = Site.statistics(node, kind.cache()).damagedEntries();

        site.copies(kind.cache(), key).forEach(name -> rewrite(name, damage::applyTo));

        assertThat(IntStream.range(0, 20).mapToObj(i -> kind.read(shelf, key))).containsOnly("sound");
        assertThat(rows.loads(key)).isEqualTo(2);
        assertThat(Site.statistics(node, kind.cache()).damagedEntries()).isGreaterThan(damaged);
    }

    @Test
    void noSingleChangedByteGivesAWrongValueOrAnError() {
        String key = storedEverywhere(Kind.PLAIN);
        String name = Site.entry("plain", key);
        long length = redis.strlen(name);

        for (int i = 0; i < length; i++) {
            int position = i;
            rewrite(name, entry -> {
                char[] bytes = entry.toCharArray();
                bytes[position] = (char) (bytes[position] ^ 1);
                return new String(bytes);
            });

            assertThat(shelf.plain(key)).as("byte %d", i).isEqualTo("sound");
        }
        assertThat(rows.loads(key)).isGreaterThan("sound".length());
    }

    @ParameterizedTest
    @EnumSource
    void keysOfAnotherTypeAreReplaced(Kind kind) {
        String key = storedEverywhere(kind);
        List<String> names = new ArrayList<>(site.copies(kind.cache(), key));
        names.add(Site.entry(kind.cache(), key) + "_lease");
        for (String name : names) {
            redis.del(name);
            redis.rpush(name, "wrong");
        }

        assertThat(IntStream.range(0, 20).mapToObj(i -> kind.read(shelf, key))).containsOnly("sound");
        assertThat(rows.loads(key)).isEqualTo(2);
    }

    private String storedEverywhere(Kind kind) {
        String key = rows.add("sound");
        soon().until(() -> kind.read(shelf, key).equals("sound")
                && site.copies(kind.cache(), key).size() == kind.copies());
        return key;
    }

    /** Gives the change one character for each byte. */
    private void rewrite(String name, UnaryOperator<String> change) {
        byte[] key = name.getBytes(UTF_8);
        String entry = new String(redis.get(key), ISO_8859_1);
        redis.set(
                key,
                change.apply(entry).getBytes(ISO_8859_1),
                SetParams.setParams().keepTtl());
    }
}
