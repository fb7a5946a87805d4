package io.tieredcache.impl.redis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/** Asks a cluster's nodes, a random one first, so that one with an outdated view does not mislead for long. */
final class ClusterDiscovery implements Discovery {
    private static final List<Command> SLOTS = List.of(Command.of(Protocol.Command.CLUSTER, "SLOTS"));

    private final List<HostAndPort> seeds;
    private final Links links;
    private final boolean withReplicas;
    private final Trouble trouble;
    private volatile boolean discovered;

    ClusterDiscovery(List<HostAndPort> seeds, Links links, boolean withReplicas, Trouble trouble) {
        this.seeds = seeds;
        this.links = links;
        this.withReplicas = withReplicas;
        this.trouble = trouble;
    }

    @Override
    public List<SlotMap.Range> discover() {
        List<Link> known = new ArrayList<>(links.all());
        Collections.shuffle(known);
        for (Link link : known) {
            List<SlotMap.Range> ranges = ask(link);
            if (!ranges.isEmpty()) {
                return ranges;
            }
        }
        discovered = false;
        return seeds.stream()
                .map(seed -> ask(links.to(seed)))
                .filter(ranges -> !ranges.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Once the cluster is known, a seed that has left it is no trouble. */
    @Override
    public List<HostAndPort> informants() {
        return discovered ? List.of() : seeds;
    }

    private List<SlotMap.Range> ask(Link link) {
        Link.Replies replies = link.exchange(SLOTS);
        if (replies == null) {
            return List.of();
        }
        if (replies.values().get(0) instanceof RuntimeException refusal) {
            trouble.began(
                    this, link.address + " refuses CLUSTER SLOTS, though tieredcache.redis.mode is cluster", refusal);
            return List.of();
        }
        trouble.ended(this);
        List<SlotMap.Range> ranges = new ArrayList<>();
        for (Object element : (List<?>) replies.values().get(0)) {
            List<?> range = (List<?>) element;
            List<HostAndPort> servers = range.stream()
                    .skip(2)
                    .limit(withReplicas ? Long.MAX_VALUE : 1)
                    .map(server -> address((List<?>) server, link.address))
                    .toList();
            ranges.add(new SlotMap.Range(
                    ((Long) range.get(0)).intValue(),
                    ((Long) range.get(1)).intValue(),
                    new SlotMap.Group(servers.get(0), servers.subList(1, servers.size()))));
        }
        ranges.sort(Comparator.comparingInt(SlotMap.Range::first));
        discovered = !ranges.isEmpty();
        return ranges;
    }

    private static HostAndPort address(List<?> server, HostAndPort asked) {
        return orSameHost(new HostAndPort(Bytes.text(server.get(0)), ((Long) server.get(1)).intValue()), asked);
    }

    /** A node leaves the host out where it is the one that the client used. */
    static HostAndPort orSameHost(HostAndPort named, HostAndPort asked) {
        return named.getHost().isEmpty() ? new HostAndPort(asked.getHost(), named.getPort()) : named;
    }
}
