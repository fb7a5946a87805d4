package io.tieredcache.impl.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SequenceTest {
    private static final long GRACE = Sequence.GRACE.toNanos();

    private final Sequence sequence = new Sequence();

    @Test
    void aReadOfTheCounterProvesNothingUntilItsBroadcastsAreApplied() {
        sequence.counted(0, 10);
        sequence.counted(1, 20);
        assertThat(sequence.completeAt()).isEqualTo(10);

        sequence.applied(1);
        sequence.missedOne(30);

        assertThat(sequence.completeAt()).isEqualTo(20);
    }

    @Test
    void frequentReadsOfTheCounterDoNotKeepALaggingSubscriberFromCatchingUp() {
        for (long number = 1; number <= 10; number++) {
            sequence.counted(number + 2, number);
            sequence.applied(number);
        }

        assertThat(sequence.completeAt()).isBetween(5L, 8L);
    }

    @Test
    void aGapIsReportedOnceWhenItsGraceIsOver() {
        sequence.applied(2);
        assertThat(sequence.missedOne(0)).isFalse();
        assertThat(sequence.missedOne(GRACE - 1)).isFalse();
        assertThat(sequence.missedOne(GRACE)).isTrue();
        assertThat(sequence.missedOne(3 * GRACE)).isFalse();
        assertThat(sequence.missedOne(5 * GRACE)).isFalse();
    }

    @Test
    void aLostLastMessageShowsInTheCounter() {
        sequence.applied(1);
        sequence.issued(2);
        sequence.missedOne(0);
        assertThat(sequence.missedOne(GRACE)).isTrue();
    }

    @Test
    void messagesThatAlwaysTrailALittleAreNoGap() {
        for (long number = 1; number < 20; number += 2) {
            sequence.issued(number + 1);
            assertThat(sequence.missedOne(number * GRACE)).isFalse();
            sequence.applied(number + 1);
            sequence.applied(number);
        }
    }
}
