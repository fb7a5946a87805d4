package io.tieredcache.impl.engine;

import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.engine.Lookup.Stage;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Address;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.Entries.Offer;
import io.tieredcache.impl.redis.Envelope;
import io.tieredcache.impl.redis.Permit;
import io.tieredcache.impl.value.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Read}'s dealings with Redis, for all its keys at once.
 *
 * <p>Shards sit in other slots than their original, so nothing about them is atomic. One is filled under a lease that is
 * taken before the original is read. An eviction removes the original first and that lease after it, so an outdated copy
 * is either refused or removed.
 */
final class Fetch {
    /** Shields Redis from a hot key during its refresh, and soon lets the new value through. */
    private static final long BACKUP_LOCAL_MILLIS = 250;

    private final Cache cache;
    private final Remote remote;
    private boolean unverifiable;

    private record MissedShard(Lookup lookup, Call<Offer> lease) {}

    Fetch(Cache cache, Remote remote) {
        this.cache = cache;
        this.remote = remote;
    }

    /** For {@code consistency=version}: confirms the generation, and answers the keys whose local entry Redis still has. */
    void verify(List<Lookup> lookups) {
        if (lookups.isEmpty()) {
            return;
        }
        Control.Poll poll = remote.control.poll();
        List<Call<?>> calls = new ArrayList<>(List.of(poll.call()));
        List<Runnable> answers = new ArrayList<>();
        for (Lookup lookup : lookups) {
            LocalEntry entry = cache.local.get(lookup.key);
            if (entry != null && locate(lookup)) {
                Call<Boolean> holds = remote.entries.holds(lookup.address(), entry.revision());
                calls.add(holds);
                answers.add(() -> {
                    // A new generation has emptied the local tier by now.
                    if (Boolean.TRUE.equals(holds.result()) && isStillLocal(lookup.key, entry)) {
                        lookup.answer(cache.values.view(entry.value(), entry.immutable()), cache.counters.localHits);
                    }
                });
            }
        }
        remote.redis.run(calls);
        unverifiable = !remote.control.polled(poll);
        if (!unverifiable) {
            answers.forEach(Runnable::run);
        }
    }

    /** Answers what Redis has, and moves the rest on to contend. A key that Redis can't be used for keeps its stage. */
    void read(List<Lookup> leaders) {
        Long generation = leaders.isEmpty() || unverifiable ? null : remote.control.generation();
        if (generation == null) {
            return;
        }
        List<Lookup> lookups = new ArrayList<>(leaders.size());
        for (Lookup lookup : leaders) {
            if (locate(lookup)) {
                lookup.generation = generation;
                lookup.stage = Stage.CONTENDING;
                lookups.add(lookup);
            }
        }
        if (cache.settings.shards() > 0) {
            readShards(lookups);
            return;
        }
        long sentAt = System.nanoTime();
        List<Call<Optional<Envelope>>> reads = new ArrayList<>(lookups.size());
        lookups.forEach(lookup -> reads.add(plainRead(lookup, lookup.address())));
        remote.redis.run(reads);
        for (int i = 0; i < lookups.size(); i++) {
            Envelope entry = found(reads.get(i));
            if (entry != null) {
                serve(lookups.get(i), entry, sentAt);
            }
        }
    }

    /** An offer is null where Redis gave none. */
    List<@Nullable Offer> acquire(List<Lookup> contenders) {
        List<Call<Offer>> calls = new ArrayList<>(contenders.size());
        Long generation = remote.control.generation();
        for (Lookup lookup : contenders) {
            // After a clear, the old generation would reject every new entry and store none that others accept.
            lookup.generation = generation == null ? lookup.generation : generation;
            calls.add(remote.entries.acquire(lookup.address(), lookup.generation, lookup.rejected, lookup.impatient));
        }
        if (generation != null) {
            remote.redis.run(calls);
        }
        List<@Nullable Offer> offers = new ArrayList<>(calls.size());
        calls.forEach(call -> offers.add(call.result()));
        return offers;
    }

    Lease hold(Permit permit) {
        return cache.node.leases.hold(permit, remote.entries, cache.settings);
    }

    /** Answers the lookup and its flight with the entry, if that can be used. */
    boolean serve(Lookup lookup, Envelope entry, long sentAt) {
        Snapshot value = cache.values.open(entry, lookup.generation);
        if (value == null) {
            lookup.rejected = entry.digest();
            return false;
        }
        answer(lookup, value, entry, entry.stamp(), sentAt);
        return true;
    }

    /** Answers the lookup's flight, but not the lookup, with the backup; returns null if that can't be used. */
    @Nullable
    Snapshot serveBackup(Lookup lookup, Envelope backup, long sentAt) {
        Snapshot value = cache.values.open(backup, lookup.generation);
        if (value != null) {
            long life = cache.verifiesHits ? 0 : Math.min(BACKUP_LOCAL_MILLIS, backup.lifeMillis());
            land(lookup, value, sentAt, life, 0, cache.counters.backupHits);
        }
        return value;
    }

    private void readShards(List<Lookup> lookups) {
        long sentAt = System.nanoTime();
        List<Address> shards = new ArrayList<>(lookups.size());
        List<Call<Optional<Envelope>>> reads = new ArrayList<>(lookups.size());
        for (Lookup lookup : lookups) {
            Address shard = remote.names.anyShard(lookup.address(), cache.settings.shards());
            shards.add(shard);
            reads.add(plainRead(lookup, shard));
        }
        remote.redis.run(reads);
        List<MissedShard> missed = new ArrayList<>(0);
        for (int i = 0; i < lookups.size(); i++) {
            Lookup lookup = lookups.get(i);
            Envelope copy = found(reads.get(i));
            // A copy is sealed with its original's server too, and falls with it.
            long origin = remote.entries.stampOf(lookup.address());
            long generation = Envelope.bind(lookup.generation, origin);
            Snapshot value = copy == null ? null : cache.values.open(copy, generation);
            if (copy != null && value != null) {
                answer(lookup, value, copy, origin, sentAt);
            } else {
                missed.add(new MissedShard(
                        lookup,
                        remote.entries.acquireShard(shards.get(i), generation, copy == null ? "" : copy.digest())));
            }
        }
        if (!missed.isEmpty()) {
            fillShards(missed);
        }
    }

    private void fillShards(List<MissedShard> missed) {
        remote.redis.run(missed.stream().map(MissedShard::lease).toList());
        long sentAt = System.nanoTime();
        List<Call<Optional<Envelope>>> originals = missed.stream()
                .map(shard -> remote.entries.read(shard.lookup().address()))
                .toList();
        remote.redis.run(originals);
        List<Call<Boolean>> stores = new ArrayList<>();
        for (int i = 0; i < missed.size(); i++) {
            Lookup lookup = missed.get(i).lookup();
            Envelope original = found(originals.get(i));
            Offer offer = missed.get(i).lease().result();
            Permit lease = offer == null ? null : offer.lease();
            if (original != null && serve(lookup, original, sentAt) && lease != null) {
                // Twice the time so far allows for the store's own way to Redis.
                long life = original.lifeMillis() - 1 - 2 * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sentAt);
                if (life > 0 && lease.generation() == Envelope.bind(lookup.generation, original.stamp())) {
                    stores.add(remote.entries.storeShard(lease, original, life));
                }
            }
        }
        remote.redis.run(stores);
    }

    private void answer(Lookup lookup, Snapshot value, Envelope entry, long origin, long sentAt) {
        land(lookup, value, sentAt, entry.lifeMillis(), Envelope.bind(entry.id(), origin), cache.counters.redisHits);
        lookup.answer(cache.values.view(value.value(), value.immutable()), cache.counters.redisHits);
    }

    private void land(Lookup lookup, Snapshot value, long sentAt, long lifeMillis, long revision, LongAdder counter) {
        LocalEntry entry = cache.values.localEntry(lookup.key, value, sentAt, sentAt, lifeMillis, revision);
        boolean current = cache.flights.land(lookup.key, lookup.flight(), entry);
        lookup.flight().end(new Outcome.Served(value, sentAt, current, counter));
    }

    private Call<Optional<Envelope>> plainRead(Lookup lookup, Address address) {
        Call<Optional<Envelope>> read = remote.entries.read(address);
        return cache.node.readsReplicas && !cache.verifiesHits
                ? read.orFromReplica(cache.markers.lastEviction(lookup.key))
                : read;
    }

    /** Works out where the key lives, and returns whether Redis can be trusted with it. */
    private boolean locate(Lookup lookup) {
        if (lookup.address == null) {
            lookup.address = remote.names.entry(lookup.text);
        }
        return !remote.evictor.isQueued(lookup.text);
    }

    private boolean isStillLocal(Object key, LocalEntry entry) {
        LocalEntry now = cache.local.get(key);
        return now != null && now.revision() == entry.revision();
    }

    private static @Nullable Envelope found(Call<Optional<Envelope>> read) {
        Optional<Envelope> result = read.result();
        return result == null ? null : result.orElse(null);
    }
}
