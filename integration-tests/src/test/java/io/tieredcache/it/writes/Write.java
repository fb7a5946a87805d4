package io.tieredcache.it.writes;

import java.util.function.Supplier;

/** The ways in which a write tells the cache. */
enum Write {
    EVICT,
    PUT,
    CLEAR;

    Integer run(Store store, Kind kind, int id, Supplier<Integer> write) {
        return switch (this) {
            case EVICT -> store.shelf().evict(id, write);
            case PUT -> store.put(kind, id, write);
            case CLEAR -> store.shelf().clear(write);
        };
    }
}
