package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.KeyReport;
import io.tieredcache.impl.local.LocalEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Finds out which tiers hold a key, and changes nothing. */
final class Inspection {
    private Inspection() {}

    static KeyReport of(Cache cache, Object key) {
        Lookup lookup = new Lookup(0, key);
        lookup.text = cache.keys.text(key);
        LocalEntry local = cache.local.get(key);
        boolean isVoid = local instanceof WatchedEntry watched && cache.wasTagEvicted(watched.tags, watched.tagsAt);
        Fetch fetch = Fetch.of(cache);
        List<Entry> main = new ArrayList<>();
        Entry backup = null;
        boolean reached = fetch != null
                && !fetch.usable(List.of(lookup)).isEmpty()
                && requireNonNull(cache.remote).redis.isHealthy();
        if (reached) {
            requireNonNull(fetch).readOriginals(List.of(lookup), false, (same, entry) -> main.add(entry));
            backup = fetch.readBackup(lookup);
            // These very reads may be the first to find Redis gone.
            reached = requireNonNull(cache.remote).redis.isHealthy();
        }
        return new KeyReport(
                cache.remote == null
                        ? null
                        : cache.remote.names.entry(lookup.text).name(),
                reached,
                local == null || isVoid
                        ? null
                        : Duration.ofMillis(TimeUnit.NANOSECONDS.toMillis(local.expiresAt() - System.nanoTime())),
                main.isEmpty() ? null : Duration.ofMillis(main.get(0).lifeMillis()),
                backup == null ? null : Duration.ofMillis(backup.lifeMillis()),
                cache.cannotExist(lookup.text));
    }
}
