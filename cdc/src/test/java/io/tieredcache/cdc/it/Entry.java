package io.tieredcache.cdc.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;

/** A value of {@link Stamps} that has been cached. */
final class Entry {
    private final Supplier<?> read;
    private final Object cached;

    Entry(Supplier<?> read) {
        this.read = read;
        this.cached = read.get();
        assertKept();
    }

    boolean isKept() {
        return read.get().equals(cached);
    }

    void assertKept() {
        assertThat(isKept()).as("still cached").isTrue();
    }

    void assertEvicted() {
        assertThat(isKept()).as("still cached").isFalse();
    }

    void awaitEvicted() {
        Nodes.soon().untilAsserted(this::assertEvicted);
    }
}
