package io.tieredcache.impl.redis;

import io.tieredcache.impl.config.RedisSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** This node's view of the Redis deployment, kept current by {@link #maintain}. */
final class Topology {
    private static final long DISCOVERY_NANOS = Duration.ofSeconds(1).toNanos();

    private final Links links;
    private final Links sentinels;
    private final Trouble sentinelTrouble = Trouble.ofSentinels();
    private final Discovery discovery;
    private final long maxLagNanos;
    private final Map<HostAndPort, ReplicaLag> lags = new ConcurrentHashMap<>();
    private final Set<Long> stampsMet = ConcurrentHashMap.newKeySet();
    private final AtomicLong era = new AtomicLong();

    private volatile SlotMap slots = new SlotMap(List.of());
    private volatile boolean doubted = true;
    private volatile boolean confirmed;
    private long discoveredAt;
    private Set<Long> primaryStamps = Set.of();

    /** Whether a primary has left the view. Its stamp does not show that if it was there only between two looks. */
    private boolean primaryLeft;

    Topology(RedisSettings settings, Trouble trouble) {
        List<HostAndPort> servers = settings.servers().stream()
                .map(server -> new HostAndPort(server.getHostString(), server.getPort()))
                .toList();
        boolean withReplicas = settings.readFrom() == RedisSettings.ReadFrom.REPLICA;
        links = new Links(Wire.Dialer.forData(settings), true, trouble);
        sentinels = new Links(Wire.Dialer.forSentinels(settings), false, sentinelTrouble);
        maxLagNanos = settings.maxReplicaLag().toNanos();
        discovery = switch (settings.mode()) {
            case STANDALONE -> new Discovery.Fixed(servers.get(0), links);
            case SENTINEL ->
                new SentinelDiscovery(servers, sentinels, settings.sentinelPrimary(), withReplicas, sentinelTrouble);
            case CLUSTER -> new ClusterDiscovery(servers, links, withReplicas, trouble);
        };
    }

    SlotMap slots() {
        return slots;
    }

    Link link(HostAndPort address) {
        return links.to(address);
    }

    @Nullable
    Link primary(int slot) {
        SlotMap.Group group = slots.owner(slot);
        return group == null ? null : links.to(group.primary());
    }

    /** A replica that has all writes up to that moment and is within the bound on lag; null if there is none. */
    @Nullable
    Link replica(int slot, long asOf) {
        SlotMap.Group group = slots.owner(slot);
        if (group == null || group.replicas().isEmpty()) {
            return null;
        }
        long oldest = System.nanoTime() - maxLagNanos;
        long needed = asOf - oldest > 0 ? asOf : oldest;
        long stamp = links.to(group.primary()).identity().stamp();
        int count = group.replicas().size();
        int first = ThreadLocalRandom.current().nextInt(count);
        for (int i = 0; i < count; i++) {
            HostAndPort address = group.replicas().get((first + i) % count);
            ReplicaLag lag = lags.get(address);
            if (lag != null && lag.isCurrent(needed, stamp) && links.to(address).isUp()) {
                return links.to(address);
            }
        }
        return null;
    }

    long era() {
        return era.get();
    }

    /** To be called before a reply is handed on: a new primary may answer before {@link #maintain} has noticed it. */
    void answeredBy(long stamp) {
        if (!stampsMet.contains(stamp)) {
            era.incrementAndGet();
            stampsMet.add(stamp);
        }
    }

    /** Has the view renewed at the next chance. */
    void doubt() {
        doubted = true;
    }

    /** Whether the last discovery succeeded and all primaries answer as such. */
    boolean isHealthy() {
        return confirmed
                && slots.groups().stream()
                        .map(group -> links.to(group.primary()))
                        .allMatch(link -> link.isUp() && link.identity().primary());
    }

    void probe(Executor executor) {
        links.probe(executor);
        sentinels.probe(executor);
        sentinelTrouble.review();
    }

    /** Renews the view, and returns whether a primary has been replaced since the last call. For one thread at a time. */
    boolean maintain() {
        if (doubted || System.nanoTime() - discoveredAt > DISCOVERY_NANOS || !isHealthy()) {
            rediscover();
        }
        Set<Long> stamps = new HashSet<>();
        for (SlotMap.Group group : slots.groups()) {
            Identity primary = links.to(group.primary()).identity();
            if (!primary.primary()) {
                return false;
            }
            stamps.add(primary.stamp());
            for (HostAndPort replica : group.replicas()) {
                lags.computeIfAbsent(replica, address -> new ReplicaLag())
                        .observe(primary, links.to(replica).identity());
            }
        }
        boolean replaced = primaryLeft || !stamps.containsAll(primaryStamps);
        primaryLeft = false;
        if (replaced) {
            era.incrementAndGet();
        }
        stampsMet.addAll(stamps);
        primaryStamps = stamps;
        return replaced;
    }

    void rediscover() {
        doubted = false;
        discoveredAt = System.nanoTime();
        List<SlotMap.Range> ranges = discovery.discover();
        confirmed = !ranges.isEmpty();
        if (confirmed && !ranges.equals(slots.ranges())) {
            SlotMap next = new SlotMap(ranges);
            if (!next.primaries().containsAll(slots.primaries())) {
                primaryLeft = true;
                // One that comes back lacks what was evicted meanwhile, so its first reply must begin an era too.
                stampsMet.clear();
            }
            slots = next;
        }
        List<HostAndPort> needed = new ArrayList<>(slots.members());
        needed.addAll(discovery.informants());
        links.keepOnly(needed);
        lags.keySet().retainAll(needed);
    }

    void close() {
        links.close();
        sentinels.close();
    }
}
