package io.tieredcache.it.shapes;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheName;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.ValueCodec;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(PER_CLASS)
class ValueCodecIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode nodeA = site.start(Notes.class, Words.class);
    private final CdiNode nodeB = site.start(Notes.class, Words.class);
    private final Notes a = nodeA.bean(Notes.class);
    private final Notes b = nodeB.bean(Notes.class);

    @ApplicationScoped
    public static class Notes {
        @Inject
        Rows rows;

        @TieredCached(name = "notes", maxValueSize = "1KB")
        public List<String> words(String id) {
            String row = rows.read(id);
            return row == null ? null : new ArrayList<>(List.of(row.split(" ")));
        }
    }

    /** Some words make it fail. It empties what it is given, which must harm nobody. */
    @ApplicationScoped
    @CacheName("notes")
    public static class Words implements ValueCodec<List<String>> {
        @Override
        public byte[] encode(List<String> words) {
            String text = String.join("+", words);
            words.clear();
            return switch (text) {
                case "secret" -> throw new IllegalArgumentException(text);
                case "deep" -> throw new StackOverflowError();
                case "nothing" -> null;
                default -> text.getBytes(UTF_8);
            };
        }

        @Override
        public List<String> decode(byte[] bytes) {
            String text = new String(bytes, UTF_8);
            return switch (text) {
                case "unreadable" -> throw new IllegalArgumentException(text);
                case "endless" -> throw new StackOverflowError();
                case "lost" -> null;
                default -> new ArrayList<>(List.of(text.split("\\+")));
            };
        }
    }

    @Test
    void theCodecsBytesAreWhatRedisHoldsAndEachCallerGetsACopy() {
        String id = rows.add("one two");

        assertThat(a.words(id)).containsExactly("one", "two");
        b.words(id).clear();

        assertThat(site.redis.admin().get(Site.entry("notes", id))).endsWith("#one+two");
        assertThat(a.words(id)).containsExactly("one", "two");
        assertThat(b.words(id)).containsExactly("one", "two");
        assertThat(rows.loads(id)).isOne();
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "null"})
    void nullAndBytesThatLookLikeItStayApart(String row) {
        String id = rows.add(row);
        a.words(id);

        assertThat(b.words(id)).isEqualTo(row == null ? null : List.of(row));
        assertThat(rows.loads(id)).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret", "deep", "nothing"})
    void aValueThatCannotBeEncodedIsReturnedAndNotStored(String word) {
        String id = rows.add(word);
        long before = statistics(nodeA, "notes").unstorableResults();

        try (Log log = Log.capture()) {
            assertThat(a.words(id)).containsExactly(word);
            assertThat(log.lines()).noneMatch(line -> line.contains(word));
        }

        assertThat(site.copies("notes", id)).isEmpty();
        assertThat(statistics(nodeA, "notes").unstorableResults()).isEqualTo(before + 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"unreadable", "endless", "lost"})
    void anEntryThatCannotBeDecodedIsACountedMiss(String word) {
        String id = rows.add(word);
        a.words(id);
        long before = statistics(nodeB, "notes").damagedEntries();

        assertThat(b.words(id)).containsExactly(word);

        assertThat(rows.loads(id)).isEqualTo(2);
        assertThat(statistics(nodeB, "notes").damagedEntries()).isEqualTo(before + 1);
    }

    @Test
    void maxValueSizeCountsTheCodecsBytes() {
        String fits = rows.add("x".repeat(1024));
        String tooLarge = rows.add("x".repeat(1025));

        Stream.of(fits, tooLarge).forEach(a::words);

        assertThat(site.copies("notes", fits)).hasSize(1);
        assertThat(site.copies("notes", tooLarge)).isEmpty();
    }

    @Test
    void aReleaseWithoutTheCodecKeepsItsOwnEntryAndEvictsBoth() {
        String id = rows.add("old");
        try (CdiNode json = site.node(Notes.class).start()) {
            a.words(id);
            assertThat(json.bean(Notes.class).words(id)).containsExactly("old");
            b.words(id);
            assertThat(rows.loads(id)).isEqualTo(2);
            assertThat(statistics(json, "notes").damagedEntries()).isZero();

            rows.put(id, "new");
            json.bean(TieredCaches.class).evict("notes", id);
        }

        soon().untilAsserted(() -> assertThat(a.words(id)).containsExactly("new"));
    }
}
