package io.tieredcache.demo.live;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What the shop is going through. Each but the first has a button. */
enum Scene {
    CALM,
    FLASH_SALE,
    UNKNOWN_IDS,
    MASS_EXPIRY,
    PRICE_CHANGE,
    REDIS_OUTAGE;

    static Optional<Scene> named(String id) {
        return Arrays.stream(values()).filter(scene -> scene.id().equals(id)).findFirst();
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
