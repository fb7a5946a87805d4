package io.tieredcache.impl.engine;

import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.engine.Lookup.Stage;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Address;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.Entries.Offer;
import io.tieredcache.impl.redis.EntryTags;
import io.tieredcache.impl.redis.Envelope;
import io.tieredcache.impl.redis.Permit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One caller's dealings with Redis, for all its keys at once.
 *
 * <p>Shards sit in other slots than their original, so nothing about them is atomic. One is filled under a lease that is
 * taken before the original is read. An eviction removes the original first and that lease after it, so an outdated copy
 * is either refused or removed. A copy ends when its original's refresh is due.
 */
final class Fetch {
    /** Shields Redis from a hot key during its refresh, and soon lets the new value through. */
    private static final long BACKUP_LOCAL_MILLIS = 250;

    private final Cache cache;
    private final Remote remote;
    private boolean unverifiable;
    /** From before the keys were checked against the queue, to which a new primary adds. */
    private long era;

    /** What the keys were last made ready with. */
    private @Nullable Long sealedWith;

    private record MissedShard(Lookup lookup, Call<Offer> lease) {}

    /** What came of asking for a lease. All is null while another holds it, and when an entry was offered that can't be used. */
    record Bid(@Nullable Entry entry, @Nullable Lease lease, boolean reached) {}

    private Fetch(Cache cache, Remote remote) {
        this.cache = cache;
        this.remote = remote;
    }

    /** Null where Redis is not read. */
    static @Nullable Fetch of(Cache cache) {
        return cache.remote != null && cache.settings.remoteEnabled() ? new Fetch(cache, cache.remote) : null;
    }

    /** For {@code consistency=version}: confirms the generation, and hands on the local entries that Redis still has. */
    void verify(List<Lookup> lookups, BiConsumer<Lookup, LocalEntry> confirmed) {
        if (lookups.isEmpty()) {
            return;
        }
        era = remote.redis.era();
        Control.Poll poll = remote.control.poll();
        List<Call<?>> calls = new ArrayList<>(List.of(poll.call()));
        List<EntryTags> tags = new ArrayList<>(0);
        List<Consumer<Predicate<EntryTags>>> answers = new ArrayList<>();
        for (Lookup lookup : lookups) {
            LocalEntry entry = cache.localEntry(lookup.key);
            if (entry != null && locate(lookup)) {
                Call<Boolean> holds = remote.entries.holds(lookup.address(), entry.revision());
                EntryTags own = entry instanceof WatchedEntry watched ? watched.tags : EntryTags.NONE;
                calls.add(holds);
                tags.add(own);
                answers.add(isGood -> {
                    // A new generation has emptied the local tier by now.
                    if (Boolean.TRUE.equals(holds.result()) && isGood.test(own) && isStillLocal(lookup.key, entry)) {
                        confirmed.accept(lookup, entry);
                    }
                });
            }
        }
        remote.redis.run(calls);
        unverifiable = !remote.control.polled(poll);
        if (!unverifiable && era == remote.redis.era()) {
            Predicate<EntryTags> isGood = cache.tagger == null ? any -> true : cache.tagger.tags.check(tags);
            answers.forEach(answer -> answer.accept(isGood));
        }
    }

    /** Answers what Redis has, and moves the rest on to contend. A key that Redis can't be used for keeps its stage. */
    void read(List<Lookup> leaders) {
        List<Lookup> lookups = usable(leaders);
        lookups.forEach(lookup -> lookup.stage = Stage.CONTENDING);
        if (cache.settings.shards() > 0) {
            readShards(lookups);
        } else if (!remote.expectsMisses()) {
            readOriginals(lookups, true, this::serve);
        }
    }

    /** Those that Redis can be used for now, made ready for it. */
    List<Lookup> usable(List<Lookup> lookups) {
        Long generation = lookups.isEmpty() || unverifiable ? null : remote.generation();
        if (generation == null) {
            return List.of();
        }
        era = remote.redis.era();
        sealedWith = generation;
        List<Lookup> usable = new ArrayList<>(lookups.size());
        for (Lookup lookup : lookups) {
            if (locate(lookup)) {
                lookup.generation = generation;
                usable.add(lookup);
            }
        }
        return usable;
    }

    /** Hands on the main entries that can be used, and returns each key's envelope. */
    @Nullable
    Envelope[] readOriginals(List<Lookup> usable, boolean orFromReplica, BiConsumer<Lookup, Entry> found) {
        long sentAt = System.nanoTime();
        List<Call<Optional<Envelope>>> reads = new ArrayList<>(usable.size());
        for (Lookup lookup : usable) {
            reads.add(orFromReplica ? plainRead(lookup, lookup.address()) : remote.entries.read(lookup.address()));
        }
        @Nullable Envelope[] envelopes = run(reads);
        for (int i = 0; i < envelopes.length; i++) {
            Entry entry = open(usable.get(i), envelopes[i], false, sentAt);
            if (entry != null) {
                found.accept(usable.get(i), entry);
            }
        }
        return envelopes;
    }

    @Nullable
    Entry readBackup(Lookup usable) {
        long sentAt = System.nanoTime();
        Envelope backup = run(List.of(remote.entries.readBackup(usable.address())))[0];
        return backup == null ? null : cache.values.open(backup, usable.generation, backup.stamp(), true, sentAt);
    }

    /** Asks for each key's entry or else its lease. */
    void acquire(List<Lookup> contenders, BiConsumer<Lookup, Bid> outcome) {
        // Looked at anew: after a clear, the old generation would reject every new entry and store none that others
        // accept.
        List<Lookup> usable = usable(contenders);
        Duration life = Leases.lifeFor(usable.size(), cache.settings);
        List<Call<Offer>> calls = new ArrayList<>(usable.size());
        for (Lookup lookup : usable) {
            calls.add(remote.entries.acquire(
                    lookup.address(), lookup.generation, lookup.rejected, lookup.takesBackup, lookup.impatient, life));
        }
        long sentAt = System.nanoTime();
        remote.redis.run(calls);
        @Nullable Envelope[] envelopes = new Envelope[calls.size()];
        for (int i = 0; i < envelopes.length; i++) {
            Offer offer = calls.get(i).result();
            envelopes[i] = offer == null ? null : offer.entry() != null ? offer.entry() : offer.backup();
        }
        screen(envelopes);
        int next = 0;
        for (Lookup lookup : contenders) {
            boolean asked = next < usable.size() && usable.get(next) == lookup;
            Offer offer = asked ? calls.get(next++).result() : null;
            if (offer == null) {
                outcome.accept(lookup, new Bid(null, null, false));
            } else {
                Permit permit = offer.lease();
                Envelope offered = envelopes[next - 1];
                lookup.asksAgain = offered != null && lookup.rejected == null;
                if (permit != null) {
                    remote.sawMiss();
                } else if (offered != null) {
                    remote.sawHit();
                }
                outcome.accept(
                        lookup,
                        new Bid(
                                open(lookup, offered, offer.backup() != null, sentAt),
                                permit == null
                                        ? null
                                        : cache.node.leases.hold(permit, remote.entries, cache.settings, life, sentAt),
                                true));
            }
        }
    }

    /** Answers the lookup and its flight. */
    void serve(Lookup lookup, Entry entry) {
        LongAdder counter =
                entry.ageMillis() == Entry.BACKUP_AGE ? cache.counters.backupHits : cache.counters.redisHits;
        remote.sawHit();
        LocalEntry local = cache.values.localEntry(lookup.key, entry);
        boolean landed = cache.flights.land(lookup.key, lookup.flight(), local);
        lookup.old = entry.isOld(cache.settings);
        lookup.due = lookup.old;
        lookup.held = landed ? local : null;
        boolean current = landed && !cache.wasTagEvicted(entry.tags(), entry.tagsAt());
        lookup.flight().end(new Outcome.Served(entry.value(), entry.tagsAt(), current, lookup.old, counter));
        lookup.answer(cache.values.view(entry.value()), counter);
    }

    private @Nullable Entry open(Lookup lookup, @Nullable Envelope envelope, boolean backup, long sentAt) {
        if (envelope == null) {
            return null;
        }
        Entry entry = cache.values.open(envelope, lookup.generation, envelope.stamp(), backup, sentAt);
        if (entry == null && backup) {
            lookup.takesBackup = false;
        } else if (entry == null) {
            lookup.rejected = envelope;
        } else if (backup) {
            return entry.cutTo(cache.verifiesHits ? 0 : BACKUP_LOCAL_MILLIS);
        }
        return entry;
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
        @Nullable Envelope[] copies = run(reads);
        List<MissedShard> missed = new ArrayList<>(0);
        for (int i = 0; i < copies.length; i++) {
            Lookup lookup = lookups.get(i);
            Envelope copy = copies[i];
            // A copy is sealed with its original's server too, and falls with it.
            long origin = remote.entries.stampOf(lookup.address());
            long generation = Envelope.bind(lookup.generation, origin);
            Entry entry = copy == null ? null : cache.values.open(copy, generation, origin, false, sentAt);
            if (entry != null && !entry.isOld(cache.settings)) {
                serve(lookup, entry);
            } else {
                Duration life = Leases.lifeFor(lookups.size(), cache.settings);
                missed.add(new MissedShard(lookup, remote.entries.acquireShard(shards.get(i), generation, copy, life)));
            }
        }
        if (!missed.isEmpty()) {
            fillShards(missed);
        }
    }

    private void fillShards(List<MissedShard> missed) {
        remote.redis.run(missed.stream().map(MissedShard::lease).toList());
        long sentAt = System.nanoTime();
        Map<Lookup, Entry> served = new HashMap<>();
        @Nullable
        Envelope[] originals =
                readOriginals(missed.stream().map(MissedShard::lookup).toList(), false, (lookup, entry) -> {
                    serve(lookup, entry);
                    served.put(lookup, entry);
                });
        long refreshAfter = cache.settings.refresh().after().toMillis();
        List<Call<Boolean>> stores = new ArrayList<>();
        for (int i = 0; i < originals.length; i++) {
            Lookup lookup = missed.get(i).lookup();
            Entry entry = served.get(lookup);
            Envelope original = originals[i];
            Offer offer = missed.get(i).lease().result();
            Permit lease = offer == null ? null : offer.lease();
            if (entry != null && original != null && lease != null) {
                long life = refreshAfter == 0
                        ? entry.lifeMillis()
                        : Math.min(entry.lifeMillis(), refreshAfter - entry.ageMillis());
                // Twice the time so far allows for the store's own way to Redis.
                life -= 1 + 2 * TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - sentAt);
                if (life > 0 && lease.generation() == Envelope.bind(lookup.generation, original.stamp())) {
                    stores.add(remote.entries.storeShard(lease, original, life));
                }
            }
        }
        remote.redis.run(stores);
    }

    private @Nullable Envelope[] run(List<Call<Optional<Envelope>>> reads) {
        remote.redis.run(reads);
        @Nullable Envelope[] envelopes = new Envelope[reads.size()];
        for (int i = 0; i < envelopes.length; i++) {
            Optional<Envelope> result = reads.get(i).result();
            envelopes[i] = result == null ? null : result.orElse(null);
        }
        screen(envelopes);
        return envelopes;
    }

    /** Discards what a tag's eviction has voided, and all if a primary has appeared that may lack this node's evictions. */
    private void screen(@Nullable Envelope[] envelopes) {
        Predicate<EntryTags> isGood = cache.tagger == null
                ? any -> true
                : cache.tagger.tags.check(Arrays.stream(envelopes)
                        .filter(Objects::nonNull)
                        .map(Envelope::tags)
                        .toList());
        // A newer record of the tags knows nothing of the evictions in the one that the entries are sealed with.
        boolean sameEra = era == remote.redis.era()
                && (cache.tagger == null || Objects.equals(sealedWith, remote.knownGeneration()));
        for (Envelope envelope : envelopes) {
            if (envelope != null && !(sameEra && isGood.test(envelope.tags()))) {
                envelope.discard();
            }
        }
    }

    private Call<Optional<Envelope>> plainRead(Lookup lookup, Address address) {
        Call<Optional<Envelope>> read = remote.entries.read(address);
        return cache.node.readsReplicas && !cache.verifiesHits
                ? read.orFromReplica(Markers.later(cache.markers.lastEviction(lookup.key), remote.evictor.replayedAt()))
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
        LocalEntry now = cache.localEntry(key);
        return now != null && now.revision() == entry.revision();
    }
}
