package io.tieredcache.impl.redis;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import redis.clients.jedis.HostAndPort;

/** The links to one kind of server, by address. */
final class Links {
    private final Map<HostAndPort, Link> links = new ConcurrentHashMap<>();
    private final Set<Link> beingProbed = ConcurrentHashMap.newKeySet();
    private final Wire.Dialer dialer;
    private final boolean holdData;
    private final Trouble trouble;
    private volatile boolean closed;

    Links(Wire.Dialer dialer, boolean holdData, Trouble trouble) {
        this.dialer = dialer;
        this.holdData = holdData;
        this.trouble = trouble;
    }

    Link to(HostAndPort address) {
        Link link = links.get(address);
        if (link == null) {
            link = links.computeIfAbsent(address, key -> new Link(key, dialer, holdData, trouble));
            if (closed) {
                link.close();
            }
        }
        return link;
    }

    Collection<Link> all() {
        return links.values();
    }

    /** Probes each link on a thread of its own, so that a hung server delays no other. */
    void probe(Executor executor) {
        for (Link link : links.values()) {
            if (beingProbed.add(link)) {
                executor.execute(() -> {
                    try {
                        link.probe();
                    } finally {
                        beingProbed.remove(link);
                    }
                });
            }
        }
    }

    /** Closes the link, so that the next use looks its name up again. */
    void drop(Link link) {
        if (links.remove(link.address, link)) {
            link.close();
        }
    }

    void keepOnly(Collection<HostAndPort> addresses) {
        addresses.forEach(this::to);
        for (Link link : List.copyOf(links.values())) {
            if (!addresses.contains(link.address)) {
                drop(link);
            }
        }
    }

    void close() {
        closed = true;
        links.values().forEach(Link::close);
    }
}
