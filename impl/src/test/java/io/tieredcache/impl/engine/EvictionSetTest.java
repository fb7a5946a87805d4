package io.tieredcache.impl.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvictionSetTest {
    private final EvictionSet set = new EvictionSet();

    @Test
    void aKeyThatIsAddedAgainDuringAReplayStays() {
        set.add("1");
        set.add("2");
        EvictionSet.View replayed = set.view();
        set.add("2");
        set.removeAll(replayed);
        assertThat(set.view().keys()).containsExactly("2");
    }

    @Test
    void pastItsBoundItCoversEverything() {
        IntStream.range(0, EvictionSet.MOST_KEYS).forEach(key -> set.add("" + key));
        assertThat(set.covers("other")).isFalse();
        set.add("one more");
        assertThat(set.covers("other")).isTrue();
        assertThat(set.view().keys()).isEmpty();
    }

    @Test
    void aKeyThatIsAddedWhileAClearIsReplayedKeepsTheClearQueued() {
        set.addEverything();
        EvictionSet.View replayed = set.view();
        set.add("1");
        set.removeAll(replayed);
        assertThat(set.covers("1")).isTrue();
        set.removeAll(set.view());
        assertThat(set.size()).isZero();
    }
}
