package io.tieredcache.impl.redis;

import io.tieredcache.impl.config.RedisSettings;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * The one connection to a server, and its breaker.
 *
 * <p>Concurrent callers share its round trips in a {@link Convoy}, so no pool can run dry.
 *
 * <p>A failed exchange opens the breaker: from then on calls fail at once, and only {@link #probe} tries the server.
 */
final class Link {
    private static final int MOST_SHARED_COMMANDS = 5000;

    private static final List<Command> WHO_AND_WHEN =
            List.of(Command.of(Protocol.Command.INFO, "replication"), Command.of(Protocol.Command.TIME));
    private static final List<Command> PING = List.of(Command.of(Protocol.Command.PING));

    private static final Comparator<Exchange> BY_GROUP =
            Comparator.comparingInt(exchange -> exchange.commands.get(0).group);

    final HostAndPort address;
    final ServerClock clock = new ServerClock();
    private final Wire.Dialer dialer;
    private final boolean holdsData;
    private final Trouble trouble;
    private final long timeoutNanos;
    /** A cluster takes one command for several keys only if they share a slot. */
    private final boolean merges;

    private final Convoy<Exchange> convoy;
    private final AtomicLong progress = new AtomicLong();

    /** The connections of huge batches. No other caller waits on them, so the probes watch them. */
    private final Map<Link, Exchange> asides = new ConcurrentHashMap<>();

    private volatile @Nullable Wire wire;
    private volatile Identity identity = Identity.UNKNOWN;
    private volatile boolean down;
    private volatile boolean closed;

    /** The replies, errors among them, and who the server was when it gave them. */
    record Replies(List<Object> values, Identity from) {}

    private final class Exchange extends Convoy.Errand {
        final List<Command> commands;
        final boolean probe;
        private long seenProgress = progress.get();
        private long seenAt = System.nanoTime();

        @Nullable
        Replies replies;

        Exchange(List<Command> commands, boolean probe) {
            this.commands = commands;
            this.probe = probe;
        }

        /** Sockets have no write timeout, so a waiter has to free a sender that a hung server has blocked. */
        @Override
        void stillWaiting() {
            if (System.nanoTime() - seenAt > 2 * timeoutNanos) {
                if (progress.get() == seenProgress) {
                    open(new JedisConnectionException("The server takes no more input"));
                }
                seenProgress = progress.get();
                seenAt = System.nanoTime();
            }
        }
    }

    Link(HostAndPort address, Wire.Dialer dialer, boolean holdsData, Trouble trouble) {
        this.address = address;
        this.dialer = dialer;
        this.holdsData = holdsData;
        this.trouble = trouble;
        this.merges = dialer.settings().mode() != RedisSettings.Mode.CLUSTER;
        this.timeoutNanos = dialer.settings().timeout().toNanos();
        this.convoy = new Convoy<>(this::sendAll, timeoutNanos);
    }

    /** Returns null if the server can't be reached. */
    @Nullable
    Replies exchange(List<Command> commands) {
        if (down) {
            return null;
        }
        return commands.size() > MOST_SHARED_COMMANDS ? awaitAside(commands) : await(commands, false);
    }

    /** Asks the server who it is, through an open breaker too, and closes that if it answers. */
    void probe() {
        asides.values().forEach(Exchange::stillWaiting);
        await(holdsData ? WHO_AND_WHEN : PING, true);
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
        asides.keySet().forEach(Link::close);
        trouble.ended(this);
    }

    private @Nullable Replies await(List<Command> commands, boolean probe) {
        Exchange exchange = new Exchange(commands, probe);
        convoy.carry(exchange);
        return exchange.replies;
    }

    /** A huge batch gets a connection of its own, so that it holds no other caller up. */
    private @Nullable Replies awaitAside(List<Command> commands) {
        Link aside = new Link(address, dialer, holdsData, trouble);
        Exchange exchange = aside.new Exchange(commands, false);
        asides.put(aside, exchange);
        try {
            if (!closed) {
                aside.convoy.carry(exchange);
            }
            return exchange.replies;
        } finally {
            asides.remove(aside);
            aside.close();
        }
    }

    private void sendAll(List<Exchange> batch) {
        if (merges) {
            // All are under way at once, so any order is right; this one puts what can merge side by side.
            batch.sort(BY_GROUP);
        }
        boolean any = false;
        for (Exchange exchange : batch) {
            if (closed || (down && !exchange.probe)) {
                exchange.finish();
            } else {
                any = true;
            }
        }
        try {
            if (any) {
                sendWithOneRetry(batch);
            }
        } catch (Error e) {
            // Replies that are left unread would go to the wrong callers.
            cut();
            throw e;
        }
    }

    private void sendWithOneRetry(List<Exchange> batch) {
        boolean reused = wire != null;
        try {
            send(batch);
        } catch (RuntimeException e) {
            // A server or a proxy may close a connection that is idle, and an interrupt closes a virtual thread's
            // socket.
            // Neither is an outage.
            boolean interrupted = Thread.interrupted();
            try {
                if ((reused || interrupted) && !down && !(e.getCause() instanceof SocketTimeoutException)) {
                    cut();
                    sendWithOneRetry(batch);
                } else {
                    open(e);
                }
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    private void send(List<Exchange> batch) {
        Wire current = wire;
        if (current == null) {
            current = connect();
        }
        List<Command> commands = new ArrayList<>();
        for (Exchange exchange : batch) {
            if (!exchange.done) {
                commands.addAll(exchange.commands);
            }
        }
        long sentAt = write(current, commands);
        if (commands.size() == 1) {
            current.awaitNearReply();
        }
        List<Object> values = new ArrayList<>(commands.size());
        int next = 0;
        for (Exchange exchange : batch) {
            if (!exchange.done) {
                int end = next + exchange.commands.size();
                read(current, commands, values, end);
                List<Object> own = new ArrayList<>(values.subList(next, end));
                if (exchange.probe) {
                    learn(own, sentAt);
                }
                exchange.replies = new Replies(own, identity);
                exchange.finish();
                next = end;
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
            List<Object> values = new ArrayList<>();
            long sentAt = write(opened, WHO_AND_WHEN);
            read(opened, WHO_AND_WHEN, values, WHO_AND_WHEN.size());
            learn(values, sentAt);
        }
        return opened;
    }

    /** Returns a moment before the server can have run any of them. */
    private long write(Wire current, List<Command> commands) {
        long start = System.nanoTime();
        for (int at = 0; at < commands.size(); ) {
            int count = mergedAt(commands, at);
            current.sendCommand(Command.words(commands.subList(at, at + count)));
            at += count;
            advance();
        }
        current.push();
        return start;
    }

    /** Adds replies, one per command, until there are at least that many. */
    private void read(Wire current, List<Command> commands, List<Object> values, int wanted) {
        while (values.size() < wanted) {
            int count = mergedAt(commands, values.size());
            try {
                Object reply = current.getUnflushedObject();
                if (count == 1) {
                    values.add(reply);
                } else {
                    values.addAll((List<?>) reply);
                }
            } catch (JedisDataException refusal) {
                values.addAll(Collections.nCopies(count, refusal));
            }
            advance();
        }
    }

    /** How many commands go as one from this place on. */
    private int mergedAt(List<Command> commands, int at) {
        Command first = commands.get(at);
        int limit = merges ? Math.min(commands.size(), at + first.mostMerged()) : at;
        int end = at + 1;
        while (end < limit && commands.get(end).group == first.group) {
            end++;
        }
        return end - at;
    }

    private void learn(List<Object> replies, long askedAt) {
        Object first = accepted(replies.get(0));
        if (holdsData) {
            // Parsed first: a sentinel refuses TIME, which would not say what is wrong.
            Identity who = Identity.parse(Bytes.text(first), askedAt);
            clock.learn((List<?>) accepted(replies.get(1)), askedAt);
            identity = who;
        }
        if (down && !closed) {
            down = false;
            trouble.ended(this);
        }
    }

    private static Object accepted(Object reply) {
        if (reply instanceof JedisDataException refusal) {
            throw refusal;
        }
        return reply;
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
