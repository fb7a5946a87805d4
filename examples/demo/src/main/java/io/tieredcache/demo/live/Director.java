package io.tieredcache.demo.live;

import io.tieredcache.demo.site.Site;
import java.math.BigDecimal;
import java.time.Duration;

/** Plays one scene at a time. A new one ends the last. */
final class Director {
    /** The product of the flash sale. It is no favourite otherwise. */
    static final long ON_SALE = 777;

    static final long FAVOURITE = 1;

    private static final Duration LENGTH = Duration.ofSeconds(6);
    private static final int REPRICED = 50;

    private final Site site;
    private volatile Scene scene = Scene.CALM;
    private long startedAt;

    Director(Site site) {
        this.site = site;
    }

    Scene scene() {
        return scene;
    }

    void play(Scene next) {
        begin(next);
        // Outside the lock, so that the gauges go on meanwhile.
        switch (next) {
            case MASS_EXPIRY -> Site.PAGE_CACHES.forEach(site.a()::clear);
            case PRICE_CHANGE -> raisePrices();
            // The visitors play the rest.
            default -> {}
        }
    }

    private synchronized void begin(Scene next) {
        if (next == Scene.REDIS_OUTAGE) {
            site.redis().kill();
        } else if (!site.redis().isRunning()) {
            site.redis().restart();
        }
        scene = next;
        startedAt = System.nanoTime();
    }

    synchronized void endIfOver() {
        if (scene != Scene.CALM && System.nanoTime() - startedAt > LENGTH.toNanos()) {
            begin(Scene.CALM);
        }
    }

    private void raisePrices() {
        for (long id = FAVOURITE; id < FAVOURITE + REPRICED; id++) {
            site.a().reprice(id, site.a().product(id).price().add(BigDecimal.ONE));
        }
    }
}
