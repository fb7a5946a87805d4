package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.Convoy;
import io.tieredcache.impl.redis.Redis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries one cache's evictions, or those of the tags, to Redis: first the entry, then its shards, then the broadcast. In
 * that order nobody can refill from a copy that has yet to go. Concurrent evictions take these steps together, and share a
 * broadcast.
 *
 * <p>What fails is queued, and this node reads no queued key from Redis. What succeeds is remembered as well: a primary
 * may acknowledge deletes after it has been replaced, while others already load into its successor.
 */
final class Evictor {
    private static final int CALLS_PER_ROUND_TRIP = 2048;
    /** A script holds Redis up while it runs, and a subscriber's backlog is limited. */
    private static final int KEYS_PER_BROADCAST = 256;

    private static final int CHARACTERS_PER_BROADCAST = 32 << 10;
    private static final long RETRY_NANOS = Duration.ofMillis(250).toNanos();

    final Control control;
    private final Redis redis;
    private final Removals removals;
    private final EvictionSet queued = new EvictionSet();
    private final EvictionSet recent = new EvictionSet();
    private final Convoy<Share> convoy = new Convoy<>(this::runTogether);
    private EvictionSet.@Nullable View aging;
    private long retryAt = System.nanoTime();
    private volatile long era;
    private volatile long replayedAt = System.nanoTime();

    private static final class Share extends Convoy.Errand {
        final List<Job> jobs;

        Share(List<Job> jobs) {
            this.jobs = jobs;
        }
    }

    private final class Job {
        final String text;
        final List<Call<Boolean>> calls;
        final long sentIn = redis.era();
        boolean announced;

        Job(String text, List<Call<Boolean>> calls) {
            this.text = text;
            this.calls = new ArrayList<>(calls);
        }

        boolean isRemoved() {
            for (Call<Boolean> call : calls) {
                if (call.result() == null) {
                    return false;
                }
            }
            return true;
        }

        /** Remembers it, and returns whether it is done and no new primary has appeared since it was sent. */
        boolean settle() {
            if (!announced || !isRemoved()) {
                return false;
            }
            followEra();
            recent.add(text);
            return redis.era() == sentIn;
        }

        boolean settleOrQueue() {
            boolean done = settle();
            if (!done) {
                queued.add(text);
            }
            return done;
        }
    }

    private final class Announcement {
        final List<Call<ControlRecord.State>> calls = new ArrayList<>(1);
        private final List<Job> jobs;
        private final int shardsRemoved;
        private final List<List<String>> messages;

        Announcement(List<Job> jobs, int shardsRemoved) {
            this.jobs = jobs;
            this.shardsRemoved = shardsRemoved;
            this.messages = messages(jobs);
            messages.forEach(texts -> calls.add(removals.announcement(texts, shardsRemoved)));
        }

        /** Takes in the replies, and returns the jobs that turned out to have more shards. */
        List<Job> unfinished() {
            List<Job> unfinished = new ArrayList<>(0);
            for (int i = 0, first = 0;
                    i < calls.size();
                    first += messages.get(i++).size()) {
                ControlRecord.State state = calls.get(i).result();
                List<Job> own = jobs.subList(first, first + messages.get(i).size());
                if (state != null && control.announced(messages.get(i), state, shardsRemoved)) {
                    own.forEach(job -> job.announced = true);
                } else if (state != null) {
                    unfinished.addAll(own);
                }
            }
            return unfinished;
        }
    }

    Evictor(Redis redis, Control control, Removals removals) {
        this.redis = redis;
        this.control = control;
        this.removals = removals;
    }

    /** Returns whether Redis has acknowledged all of them. */
    boolean evict(List<String> texts) {
        return queueIfThrown(texts, () -> {
            boolean acknowledged = true;
            for (List<String> chunk : chunks(texts)) {
                acknowledged &= carry(jobs(chunk));
            }
            return acknowledged;
        });
    }

    /** Evicts with a put's call, and returns whether the new content has taken the old entry's place. */
    boolean replace(String keyText, Call<Boolean> replacement) {
        return queueIfThrown(List.of(keyText), () -> carry(List.of(new Job(keyText, List.of(replacement)))))
                && Boolean.TRUE.equals(replacement.result());
    }

    boolean clear() {
        boolean acknowledged = clearInRedis();
        if (!acknowledged) {
            queued.addEverything();
        }
        return acknowledged;
    }

    /** Leaves the eviction, that of everything for null, to the next replay. */
    void enqueue(@Nullable String text) {
        if (text == null) {
            queued.addEverything();
        } else {
            queued.add(text);
        }
    }

    boolean isQueued(String text) {
        followEra();
        return queued.covers(text);
    }

    int queueLength() {
        followEra();
        return queued.size();
    }

    /** Also true where a failover that this node has yet to notice would queue something. */
    boolean mayHaveToReplay() {
        return queued.size() > 0 || recent.size() > 0;
    }

    /** A replica needs all writes up to here, whatever the key: no marker records a replay, or what came before the start. */
    long replayedAt() {
        return replayedAt;
    }

    void start(ControlRecord.@Nullable State firstSeen) {
        control.start(firstSeen);
        replayedAt = System.nanoTime();
    }

    void replayIfDue() {
        if (queueLength() > 0 && System.nanoTime() - retryAt >= 0 && !replay()) {
            retryAt = System.nanoTime() + RETRY_NANOS;
        }
    }

    /** Returns whether all that was queued has been acknowledged. */
    boolean replay() {
        followEra();
        EvictionSet.View view = queued.view();
        if (view.everything()) {
            if (!clearInRedis()) {
                return false;
            }
            queued.removeAll(view);
        }
        boolean complete = true;
        for (List<String> chunk : chunks(view.keys())) {
            List<Job> jobs = jobs(chunk);
            run(jobs, false);
            List<Job> done = jobs.stream().filter(Job::settle).toList();
            for (Job job : done) {
                replayedAt = System.nanoTime();
                queued.remove(job.text, view);
            }
            complete &= done.size() == jobs.size();
            if (done.isEmpty() && !control.isConfirmed()) {
                break;
            }
        }
        return complete;
    }

    /** Forgets the evictions that were remembered at the last call already. */
    void age() {
        if (aging != null) {
            recent.removeAll(aging);
        }
        aging = recent.view();
    }

    private boolean queueIfThrown(List<String> texts, BooleanSupplier attempt) {
        try {
            return attempt.getAsBoolean();
        } catch (RuntimeException | Error e) {
            texts.forEach(queued::add);
            throw e;
        }
    }

    private boolean carry(List<Job> jobs) {
        convoy.carry(new Share(jobs));
        boolean acknowledged = true;
        for (Job job : jobs) {
            acknowledged &= job.settleOrQueue();
        }
        return acknowledged;
    }

    /** Queues what earlier primaries acknowledged. */
    private void followEra() {
        if (era != redis.era()) {
            synchronized (this) {
                long current = redis.era();
                if (era != current) {
                    EvictionSet.View view = recent.view();
                    queued.addAll(view);
                    recent.removeAll(view);
                    era = current;
                }
            }
        }
    }

    private boolean clearInRedis() {
        long sentIn = redis.era();
        if (!control.clear()) {
            return false;
        }
        followEra();
        recent.addEverything();
        return redis.era() == sentIn;
    }

    private void runTogether(List<Share> shares) {
        List<Job> jobs = new ArrayList<>();
        shares.forEach(share -> jobs.addAll(share.jobs));
        run(jobs, true);
    }

    /** A first attempt goes on past a failure, so that other nodes lose what copies they can. A replay would spam them. */
    private void run(List<Job> jobs, boolean pastFailures) {
        List<Call<?>> calls = new ArrayList<>(jobs.size() + 1);
        jobs.forEach(job -> calls.addAll(job.calls));
        // One server runs them in order, so the broadcast need not wait for a trip of its own.
        Announcement early =
                pastFailures && !redis.isCluster() && control.shards() == 0 ? new Announcement(jobs, 0) : null;
        if (early != null) {
            calls.addAll(early.calls);
        }
        redis.run(calls);
        List<Job> open = early != null && calls.stream().noneMatch(Call::wasSentAgain) ? early.unfinished() : jobs;
        calls.clear();
        for (Job job : jobs) {
            if (pastFailures && !job.isRemoved()) {
                calls.addAll(removals.salvage(job.text));
            }
        }
        redis.run(calls);
        int removed = 0;
        while (!open.isEmpty()) {
            int shards = control.shards();
            if (shards > removed) {
                removeShards(
                        pastFailures
                                ? open
                                : open.stream().filter(Job::isRemoved).toList(),
                        removed,
                        shards);
            }
            removed = shards;
            Announcement announcement = new Announcement(
                    pastFailures ? open : open.stream().filter(Job::isRemoved).toList(), removed);
            redis.run(announcement.calls);
            open = announcement.unfinished();
        }
    }

    private void removeShards(List<Job> jobs, int from, int to) {
        List<Call<Boolean>> calls = new ArrayList<>();
        for (Job job : jobs) {
            List<Call<Boolean>> own = removals.shards(job.text, from, to);
            job.calls.addAll(own);
            calls.addAll(own);
        }
        redis.run(calls);
    }

    private static List<List<String>> messages(List<Job> jobs) {
        List<List<String>> messages = new ArrayList<>(1);
        List<String> texts = new ArrayList<>();
        int characters = 0;
        for (Job job : jobs) {
            if (texts.size() == KEYS_PER_BROADCAST || characters > CHARACTERS_PER_BROADCAST) {
                texts = new ArrayList<>();
                characters = 0;
            }
            if (texts.isEmpty()) {
                messages.add(texts);
            }
            texts.add(job.text);
            characters += job.text.length();
        }
        return messages;
    }

    private List<Job> jobs(List<String> texts) {
        List<Job> jobs = new ArrayList<>(texts.size());
        texts.forEach(text -> jobs.add(new Job(text, removals.entry(text))));
        return jobs;
    }

    private List<List<String>> chunks(List<String> texts) {
        int size = CALLS_PER_ROUND_TRIP / (1 + control.shards());
        List<List<String>> chunks = new ArrayList<>();
        for (int from = 0; from < texts.size(); from += size) {
            chunks.add(texts.subList(from, Math.min(texts.size(), from + size)));
        }
        return chunks;
    }
}
