package io.tieredcache.impl.redis;

import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * The one connection to a server, and its breaker.
 *
 * <p>Callers queue their commands, and whoever finds the connection idle sends all that is queued and hands out the
 * replies. So concurrent callers share round trips, a lone caller pays no hand-off, and no pool can run dry. The sender
 * wakes the head of the queue after it lets go; as a caller queues before it tries to send, none is left behind.
 *
 * <p>A failed exchange opens the breaker: from then on calls fail at once, and only {@link #probe} tries the server.
 */
final class Link {
    private static final List<Command> INFO = List.of(Command.of(Protocol.Command.INFO, "replication"));
    private static final List<Command> PING = List.of(Command.of(Protocol.Command.PING));

    final HostAndPort address;
    private final Wire.Dialer dialer;
    private final boolean holdsData;
    private final Trouble trouble;
    private final long timeoutNanos;

    private final Queue<Exchange> queue = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean sending = new AtomicBoolean();
    private final AtomicLong progress = new AtomicLong();
    private volatile @Nullable Wire wire;
    private volatile Identity identity = Identity.UNKNOWN;
    private volatile boolean down;
    private volatile boolean closed;

    /** The replies, errors among them, and who the server was when it gave them. */
    record Replies(List<Object> values, Identity from) {}

    private static final class Exchange {
        final List<Command> commands;
        final boolean probe;
        final Thread caller = Thread.currentThread();
        final long queuedAt = System.nanoTime();

        @Nullable
        Replies replies;

        volatile boolean done;

        Exchange(List<Command> commands, boolean probe) {
            this.commands = commands;
            this.probe = probe;
        }

        void finish(@Nullable Replies result) {
            replies = result;
            done = true;
            if (caller != Thread.currentThread()) {
                LockSupport.unpark(caller);
            }
        }
    }

    Link(HostAndPort address, Wire.Dialer dialer, boolean holdsData, Trouble trouble) {
        this.address = address;
        this.dialer = dialer;
        this.holdsData = holdsData;
        this.trouble = trouble;
        this.timeoutNanos = dialer.settings().timeout().toNanos();
    }

    /** Returns null if the server can't be reached. */
    @Nullable
    Replies exchange(List<Command> commands) {
        return down ? null : await(new Exchange(commands, false));
    }

    /** Asks the server who it is, through an open breaker too, and closes that if it answers. */
    void probe() {
        await(new Exchange(holdsData ? INFO : PING, true));
    }

    boolean isUp() {
        return !down && wire != null;
    }

    /** The last that is known. */
    Identity identity() {
        return identity;
    }

    void close() {
        closed = true;
        down = true;
        cut();
        trouble.ended(this);
    }

    private @Nullable Replies await(Exchange exchange) {
        // An interrupt must not lose an eviction, nor close a virtual thread's socket under the other callers.
        boolean interrupted = Thread.interrupted();
        queue.add(exchange);
        long seenProgress = progress.get();
        long seenAt = exchange.queuedAt;
        while (!exchange.done) {
            if (sending.compareAndSet(false, true)) {
                sendQueued();
                continue;
            }
            LockSupport.parkNanos(this, timeoutNanos);
            interrupted |= Thread.interrupted();
            if (!exchange.done && System.nanoTime() - seenAt > 2 * timeoutNanos) {
                // Sockets have no write timeout, so a waiter has to free a sender that a hung server has blocked.
                if (progress.get() == seenProgress) {
                    open(new JedisConnectionException("The server takes no more input"));
                }
                seenProgress = progress.get();
                seenAt = System.nanoTime();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return exchange.replies;
    }

    private void sendQueued() {
        List<Exchange> batch = new ArrayList<>();
        try {
            for (Exchange next = queue.poll(); next != null; next = queue.poll()) {
                if (closed || (down && !next.probe)) {
                    next.finish(null);
                } else {
                    batch.add(next);
                }
            }
            if (!batch.isEmpty()) {
                sendWithOneRetry(batch);
            }
        } finally {
            for (Exchange exchange : batch) {
                if (!exchange.done) {
                    // Replies that are left unread would go to the wrong callers.
                    cut();
                    exchange.finish(null);
                }
            }
            sending.set(false);
            Exchange head = queue.peek();
            if (head != null) {
                LockSupport.unpark(head.caller);
            }
        }
    }

    private void sendWithOneRetry(List<Exchange> batch) {
        boolean reused = wire != null;
        try {
            send(batch);
        } catch (RuntimeException e) {
            // A server or a proxy may close a connection that is idle; that is no outage.
            if (reused && !down && !(e.getCause() instanceof SocketTimeoutException)) {
                cut();
                sendWithOneRetry(batch);
            } else {
                open(e);
            }
        }
    }

    private void send(List<Exchange> batch) {
        Wire current = wire;
        if (current == null) {
            current = connect();
        }
        for (Exchange exchange : batch) {
            if (!exchange.done) {
                for (Command command : exchange.commands) {
                    current.sendCommand(command.words());
                    advance();
                }
            }
        }
        current.push();
        for (Exchange exchange : batch) {
            if (!exchange.done) {
                List<Object> values = receive(current, exchange.commands.size());
                if (exchange.probe) {
                    learn(values.get(0), exchange.queuedAt);
                }
                exchange.finish(new Replies(values, identity));
            }
        }
    }

    private Wire connect() {
        advance();
        Wire opened = dialer.open(address);
        wire = opened;
        if (closed) {
            cut();
        }
        advance();
        if (holdsData) {
            long askedAt = System.nanoTime();
            learn(opened.executeCommand(INFO.get(0).words()), askedAt);
        }
        return opened;
    }

    private List<Object> receive(Wire current, int count) {
        List<Object> values = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            try {
                values.add(current.getUnflushedObject());
            } catch (JedisDataException refusal) {
                values.add(refusal);
            }
            advance();
        }
        return values;
    }

    private void learn(Object reply, long askedAt) {
        if (reply instanceof JedisDataException refusal) {
            throw refusal;
        }
        if (holdsData) {
            identity = Identity.parse(Bytes.text(reply), askedAt);
        }
        if (down && !closed) {
            down = false;
            trouble.ended(this);
        }
    }

    private void advance() {
        progress.setOpaque(progress.getOpaque() + 1);
    }

    private void open(RuntimeException cause) {
        down = true;
        cut();
        if (!closed) {
            trouble.began(this, address + " can't be used", cause);
        }
        if (closed) {
            trouble.ended(this);
        }
    }

    private void cut() {
        Wire current = wire;
        wire = null;
        if (current != null) {
            current.cut();
        }
    }
}
