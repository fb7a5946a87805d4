package io.tieredcache.impl.redis;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/**
 * Listens for broadcasts on one primary, and subscribes again when that goes silent. An open socket proves nothing, so the
 * node keeps publishing pings to itself there, for as long as that server is a primary.
 */
final class Subscription implements Runnable {
    private static final Duration SILENCE = Duration.ofMillis(1250);
    private static final Duration RETRY = Duration.ofMillis(100);

    private final Topology topology;
    private final Wire.Dialer dialer;
    private final String channel;
    private final String pingChannel;
    private final Consumer<Broadcast> listener;
    private final Trouble trouble;
    private final CountDownLatch tried = new CountDownLatch(1);

    private volatile @Nullable Wire wire;
    private volatile @Nullable HostAndPort server;
    private volatile boolean closed;

    Subscription(
            Topology topology,
            Wire.Dialer dialer,
            String channel,
            String node,
            Consumer<Broadcast> listener,
            Trouble trouble) {
        this.topology = topology;
        this.dialer = dialer;
        this.channel = channel;
        this.pingChannel = channel + ":" + node;
        this.listener = listener;
        this.trouble = trouble;
    }

    @Override
    public void run() {
        while (!closed) {
            List<HostAndPort> primaries = livePrimaries();
            if (!primaries.isEmpty()) {
                listenTo(primaries.get(ThreadLocalRandom.current().nextInt(primaries.size())));
            }
            tried.countDown();
            LockSupport.parkNanos(RETRY.toNanos());
        }
    }

    void awaitFirstTry() throws InterruptedException {
        tried.await(dialer.settings().timeout().toMillis(), TimeUnit.MILLISECONDS);
    }

    void ping() {
        HostAndPort current = server;
        if (current != null && livePrimaries().contains(current)) {
            topology.link(current).exchange(List.of(Command.of(Protocol.Command.PUBLISH, pingChannel, "")));
        }
    }

    /** Whether the server that it listens to is among the primaries of the present view. */
    boolean isOnPrimary() {
        HostAndPort current = server;
        return current != null && topology.slots().primaries().contains(current);
    }

    void close() {
        closed = true;
        cut();
    }

    private void listenTo(HostAndPort address) {
        try {
            Wire opened = dialer.open(address);
            wire = opened;
            server = address;
            opened.setSoTimeout((int) SILENCE.toMillis());
            opened.sendCommand(Protocol.Command.SUBSCRIBE, channel, pingChannel);
            opened.push();
            while (!closed && isOnPrimary()) {
                List<?> event = (List<?>) opened.getUnflushedObject();
                tried.countDown();
                if (event.get(2) instanceof byte[] message) {
                    trouble.ended(this);
                    Broadcast broadcast = Broadcast.parse(Bytes.text(message));
                    if (broadcast != null) {
                        listener.accept(broadcast);
                    }
                }
            }
        } catch (RuntimeException e) {
            if (!closed) {
                trouble.began(this, "the subscription to " + address + " was lost", e);
            }
        } finally {
            server = null;
            cut();
        }
    }

    private List<HostAndPort> livePrimaries() {
        return topology.slots().groups().stream()
                .map(group -> topology.link(group.primary()))
                .filter(link -> link.isUp() && link.identity().primary())
                .map(link -> link.address)
                .toList();
    }

    private void cut() {
        Wire current = wire;
        if (current != null) {
            current.cut();
        }
    }
}
