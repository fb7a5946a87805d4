package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.Address;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.Entries;
import io.tieredcache.impl.redis.Permit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries one cache's evictions to Redis: first the entry, then its shards, then the broadcast. In that order nobody can
 * refill from a copy that has yet to go.
 *
 * <p>What fails is queued, and this node reads no queued key from Redis. What succeeds is remembered as well: a primary
 * may acknowledge deletes after it has been replaced, while others already load into its successor.
 */
final class Evictor {
    private static final int CALLS_PER_ROUND_TRIP = 2048;
    private static final long RETRY_NANOS = Duration.ofMillis(250).toNanos();

    private final Remote remote;
    private final EvictionSet queued = new EvictionSet();
    private final EvictionSet recent = new EvictionSet();
    private EvictionSet.@Nullable View aging;
    private long retryAt = System.nanoTime();

    private static final class Job {
        final String text;
        final Address address;
        final Call<Boolean> removal;
        final List<Call<Boolean>> shardRemovals = new ArrayList<>(0);
        boolean announced;

        Job(String text, Address address, Call<Boolean> removal) {
            this.text = text;
            this.address = address;
            this.removal = removal;
        }

        boolean isRemoved() {
            return removal.result() != null && shardRemovals.stream().allMatch(call -> call.result() != null);
        }

        boolean isDone() {
            return announced && isRemoved();
        }
    }

    Evictor(Remote remote) {
        this.remote = remote;
    }

    void evict(List<String> keyTexts) {
        for (List<String> chunk : chunks(keyTexts)) {
            List<Job> jobs = jobs(chunk);
            run(jobs, true);
            jobs.forEach(this::file);
        }
    }

    /** Evicts, and returns whether the content has taken the old entry's place. */
    boolean replace(String keyText, Permit reservation, Entries.Content content) {
        Job job = new Job(keyText, reservation.address(), remote.entries.replace(reservation, content));
        run(List.of(job), true);
        file(job);
        return job.isDone() && Boolean.TRUE.equals(job.removal.result());
    }

    void clear() {
        (remote.control.clear() ? recent : queued).addEverything();
    }

    boolean isQueued(String keyText) {
        return queued.covers(keyText);
    }

    int queueLength() {
        return queued.size();
    }

    void replayIfDue() {
        if (queued.size() > 0 && System.nanoTime() - retryAt >= 0 && !replay()) {
            retryAt = System.nanoTime() + RETRY_NANOS;
        }
    }

    /** Returns whether all that was queued has been acknowledged. */
    boolean replay() {
        EvictionSet.View view = queued.view();
        if (view.everything()) {
            if (!remote.control.clear()) {
                return false;
            }
            recent.addEverything();
            queued.removeAll(view);
        }
        boolean complete = true;
        for (List<String> chunk : chunks(view.keys())) {
            List<Job> jobs = jobs(chunk);
            run(jobs, false);
            List<Job> done = jobs.stream().filter(Job::isDone).toList();
            for (Job job : done) {
                recent.add(job.text);
                queued.remove(job.text, view);
            }
            complete &= done.size() == jobs.size();
            if (done.isEmpty() && !remote.control.isConfirmed()) {
                break;
            }
        }
        return complete;
    }

    void primaryReplaced() {
        EvictionSet.View view = recent.view();
        queued.addAll(view);
        recent.removeAll(view);
    }

    /** Forgets the evictions that were remembered at the last call already. */
    void age() {
        if (aging != null) {
            recent.removeAll(aging);
        }
        aging = recent.view();
    }

    private void file(Job job) {
        (job.isDone() ? recent : queued).add(job.text);
    }

    /** A first attempt goes on past a failure, so that other nodes lose what copies they can. A replay would spam them. */
    private void run(List<Job> jobs, boolean pastFailures) {
        remote.redis.run(jobs.stream().map(job -> job.removal).toList());
        List<Job> open = jobs;
        int removed = 0;
        while (!open.isEmpty()) {
            int shards = remote.control.shards();
            removeShards(
                    pastFailures ? open : open.stream().filter(Job::isRemoved).toList(), removed, shards);
            removed = shards;
            open = announce(
                    pastFailures ? open : open.stream().filter(Job::isRemoved).toList(), removed);
        }
    }

    private void removeShards(List<Job> jobs, int from, int to) {
        List<Call<Boolean>> calls = new ArrayList<>();
        for (Job job : jobs) {
            for (int index = from; index < to; index++) {
                Call<Boolean> call = remote.entries.evictShard(remote.names.shard(job.address, index));
                job.shardRemovals.add(call);
                calls.add(call);
            }
        }
        remote.redis.run(calls);
    }

    /** Returns the jobs that turned out to have more shards. */
    private List<Job> announce(List<Job> jobs, int shardsRemoved) {
        List<Call<ControlRecord.State>> calls = jobs.stream()
                .map(job -> remote.record.announce(job.text, shardsRemoved))
                .toList();
        remote.redis.run(calls);
        List<Job> unfinished = new ArrayList<>(0);
        for (int i = 0; i < jobs.size(); i++) {
            ControlRecord.State state = calls.get(i).result();
            if (state != null) {
                Job job = jobs.get(i);
                job.announced = remote.control.announced(state, shardsRemoved);
                if (!job.announced) {
                    unfinished.add(job);
                }
            }
        }
        return unfinished;
    }

    private List<Job> jobs(List<String> keyTexts) {
        List<Job> jobs = new ArrayList<>(keyTexts.size());
        for (String text : keyTexts) {
            Address address = remote.names.entry(text);
            jobs.add(new Job(text, address, remote.entries.evict(address)));
        }
        return jobs;
    }

    private List<List<String>> chunks(List<String> keyTexts) {
        int size = CALLS_PER_ROUND_TRIP / (1 + remote.control.shards());
        List<List<String>> chunks = new ArrayList<>();
        for (int from = 0; from < keyTexts.size(); from += size) {
            chunks.add(keyTexts.subList(from, Math.min(keyTexts.size(), from + size)));
        }
        return chunks;
    }
}
