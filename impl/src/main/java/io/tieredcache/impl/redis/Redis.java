package io.tieredcache.impl.redis;

import io.tieredcache.impl.config.RedisSettings;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One node's way to Redis. Trouble never shows as an exception, only as a call without a result. */
public final class Redis {
    final String namespace;
    final String channel;
    final Topology topology;

    private final boolean cluster;
    private final Trouble trouble = new Trouble();
    private final Router router;
    private final Subscription subscription;

    /** Counting on from a random 64-bit start keeps the ids of all nodes apart. */
    private final AtomicLong ids = new AtomicLong(new SecureRandom().nextLong());

    private final String node = Bytes.hex(newId());
    public final Traffic traffic = new Traffic();

    public Redis(RedisSettings settings, Consumer<Broadcast> listener) {
        namespace = settings.namespace();
        // Channels ignore the database number.
        channel = namespace + ":evictions:" + settings.database();
        cluster = settings.mode() == RedisSettings.Mode.CLUSTER;
        topology = new Topology(settings, trouble);
        router = new Router(topology, cluster, trouble);
        subscription = new Subscription(topology, Wire.Dialer.forData(settings), channel, node, listener, trouble);
    }

    /** Makes a first attempt to connect and subscribe. The subscription keeps one of the executor's threads. */
    public void start(Executor executor) {
        reconnect();
        topology.maintain();
        executor.execute(subscription);
        try {
            subscription.awaitFirstTry();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Tries every server now, on this thread. Not for use while {@link #maintain} may run. */
    public void reconnect() {
        topology.probe(Runnable::run);
        topology.rediscover();
        topology.probe(Runnable::run);
    }

    /** Probes the servers in the background, which closes their breakers. */
    public void probe(Executor executor) {
        topology.probe(executor);
        trouble.review();
    }

    /** Keeps the subscription from being taken for dead. */
    public void ping() {
        subscription.ping();
    }

    /** Follows the topology, and returns whether a primary has been replaced since the last call. */
    public boolean maintain() {
        return topology.maintain();
    }

    /** Changes before the first reply of a new primary is handed on. That one may lack what an earlier one acknowledged. */
    public long era() {
        return topology.era();
    }

    /** For the listener: false if its broadcast comes from a primary that has been replaced. */
    public boolean hearsPrimary() {
        return subscription.isOnPrimary();
    }

    public boolean isHealthy() {
        return topology.isHealthy();
    }

    public boolean isCluster() {
        return cluster;
    }

    /** Names this node in its broadcasts. */
    public String node() {
        return node;
    }

    public void run(List<? extends Call<?>> calls) {
        if (!calls.isEmpty()) {
            traffic.measure(calls, router);
        }
    }

    public <T> @Nullable T run(Call<T> call) {
        run(List.of(call));
        return call.result();
    }

    public void close() {
        subscription.close();
        topology.close();
    }

    long newId() {
        return ids.incrementAndGet();
    }
}
