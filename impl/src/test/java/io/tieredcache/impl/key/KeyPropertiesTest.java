package io.tieredcache.impl.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

class KeyPropertiesTest {
    sealed interface Term {}

    record Word(String text) implements Term {}

    record Group(List<Term> terms, Set<String> flags, Map<String, Optional<Integer>> limits) implements Term {}

    record Call(String scope, String first, Term term) {}

    private static final KeyFormat FORMAT = KeyFormat.of(List.of(String.class, Term.class));

    /** Few and short, and mostly punctuation, so that near misses are common. */
    private static Arbitrary<String> words() {
        return Arbitraries.of("a", ",", "~", "''", "%", "%2C", "|", "=", "]", "[", "null", " ", "{", "\ud800", "é", "#")
                .list()
                .ofMaxSize(2)
                .map(pieces -> String.join("", pieces))
                .injectNull(0.1);
    }

    private static Arbitrary<Term> terms(int depth) {
        Arbitrary<Term> word = words().map(Word::new);
        if (depth == 0) {
            return word;
        }
        Arbitrary<Term> group = Combinators.combine(
                        terms(depth - 1).injectNull(0.1).list().ofMaxSize(2),
                        words().set().ofMaxSize(2),
                        Arbitraries.maps(words(), Arbitraries.of(0, 1).optional())
                                .ofMaxSize(2))
                .as(Group::new);
        return Arbitraries.oneOf(word, group);
    }

    @Provide
    Arbitrary<Call> calls() {
        return Combinators.combine(words().injectNull(0.5), words(), terms(2))
                .as(Call::new)
                .withoutEdgeCases();
    }

    @Provide
    Arbitrary<List<Call>> manyCalls() {
        return calls().list().ofSize(500);
    }

    private static Object keyOf(Call call) {
        Object key = FORMAT.keyOf(new Object[] {call.first, call.term});
        return call.scope == null ? key : KeyFormat.scoped(call.scope, key);
    }

    @Property(seed = "1", tries = 20, shrinking = ShrinkingMode.OFF)
    void callsKeysAndTextsCorrespondOneToOne(@ForAll("manyCalls") List<Call> calls) {
        long distinct = calls.stream().distinct().count();
        assertThat(calls.stream().map(KeyPropertiesTest::keyOf).distinct().count())
                .isEqualTo(distinct);
        assertThat(calls.stream()
                        .map(call -> FORMAT.text(keyOf(call)))
                        .distinct()
                        .count())
                .isEqualTo(distinct);
    }

    @Property(seed = "2")
    void parsingUndoesText(@ForAll("calls") Call call) {
        Object key = keyOf(call);
        assertThat(FORMAT.parse(FORMAT.text(key))).isEqualTo(key).hasSameHashCodeAs(key);
    }

    @Property(seed = "3")
    void theOrderOfSetsAndMapsDoesNotMatter(@ForAll Set<String> flags, @ForAll long seed) {
        List<String> shuffled = new ArrayList<>(flags);
        Collections.shuffle(shuffled, new Random(seed));
        Object one = keyOf(flagged(flags));
        Object other = keyOf(flagged(shuffled));
        assertThat(other).isEqualTo(one).hasSameHashCodeAs(one);
        assertThat(FORMAT.text(other)).isEqualTo(FORMAT.text(one));
    }

    private static Call flagged(Collection<String> flags) {
        Set<String> set = new LinkedHashSet<>();
        Map<String, Optional<Integer>> limits = new LinkedHashMap<>();
        for (String flag : flags) {
            String cut = flag.substring(0, Math.min(flag.length(), 5));
            set.add(cut);
            limits.put(cut, Optional.of(cut.length()));
        }
        return new Call(null, "", new Group(List.of(), set, limits));
    }

    @Property(seed = "4", tries = 3000)
    void aChangedTextIsRefusedOrIsAnotherKeysOwn(@ForAll("calls") Call call, @ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(FORMAT.text(keyOf(call)));
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), String.valueOf(text.charAt(random.nextInt(text.length()))));
        Object key = FORMAT.parse(text.toString());
        assertThat(key == null ? text.toString() : FORMAT.text(key)).isEqualTo(text.toString());
    }

    @Example
    void noCharacterGivesBracesSpacesControlsOrSurrogates() {
        KeyFormat format = KeyFormat.of(List.of(char.class));
        for (int c = 0; c <= Character.MAX_VALUE; c++) {
            String text = format.text(format.keyOfOne((char) c));
            assertThat(text.chars())
                    .noneMatch(each -> each == '{'
                            || each == '}'
                            || Character.isSpaceChar(each)
                            || Character.isISOControl(each)
                            || Character.isSurrogate((char) each.intValue())
                            || Character.getType(each) == Character.FORMAT);
            assertThat(format.parse(text)).isEqualTo((char) c);
        }
    }

    @Provide
    Arbitrary<List<URI>> uris() {
        return Combinators.combine(
                        Arbitraries.of("", "a:", "A:"),
                        Arbitraries.of(
                                "", "//", "//h", "//H", "//h:80", "//h:080", "//h:", "//u@h", "//U@h", "//h_", "//H_"),
                        Arbitraries.of("", "/", "//", "p", "/%7e", "/%7E", "/P"),
                        Arbitraries.of("", "?", "?q", "#", "#%7e", "#%7E"))
                .as((scheme, authority, path, rest) -> scheme + authority + path + rest)
                .map(URI::create)
                .ignoreException(IllegalArgumentException.class)
                .list()
                .ofSize(300);
    }

    @Property(seed = "5", tries = 10, shrinking = ShrinkingMode.OFF)
    void equalUrisShareOneText(@ForAll("uris") List<URI> uris) {
        KeyFormat format = KeyFormat.of(List.of(URI.class));
        Map<URI, String> texts = new HashMap<>();
        for (URI uri : uris) {
            String text = format.text(format.keyOfOne(uri));
            assertThat(texts.computeIfAbsent(uri, unused -> text)).isEqualTo(text);
            assertThat(format.parse(text)).as(uri.toString()).isEqualTo(uri);
        }
    }
}
