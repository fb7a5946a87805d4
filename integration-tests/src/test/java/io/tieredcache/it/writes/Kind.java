package io.tieredcache.it.writes;

import java.util.Locale;

/** The caches of a {@link Shelf}. */
enum Kind {
    PLAIN,
    COPIED;

    String cache() {
        return name().toLowerCase(Locale.ROOT);
    }
}
