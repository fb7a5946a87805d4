package io.tieredcache.it.core;

import java.util.Locale;

/** The caches of a {@link Shelf}. */
enum Kind {
    PLAIN,
    SHARDED,
    DUAL,
    BOTH;

    String cache() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** How many Redis keys can hold a value: the entry, its backup and its shards. */
    int copies() {
        return switch (this) {
            case PLAIN -> 1;
            case SHARDED -> 5;
            case DUAL -> 2;
            case BOTH -> 6;
        };
    }

    String read(Shelf shelf, String key) {
        return switch (this) {
            case PLAIN -> shelf.plain(key);
            case SHARDED -> shelf.sharded(key);
            case DUAL -> shelf.dual(key);
            case BOTH -> shelf.both(key);
        };
    }

    void write(Shelf shelf, String key, String value) {
        switch (this) {
            case PLAIN -> shelf.writePlain(key, value);
            case SHARDED -> shelf.writeSharded(key, value);
            case DUAL -> shelf.writeDual(key, value);
            case BOTH -> shelf.writeBoth(key, value);
        }
    }
}
