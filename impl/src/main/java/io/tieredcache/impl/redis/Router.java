package io.tieredcache.impl.redis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Takes calls to their servers, in one round trip per server, and follows up on those that are sent elsewhere. */
final class Router {
    private static final Command ASKING = Command.of(Protocol.Command.ASKING);
    private static final int MOST_ROUNDS = 8;

    /** Doubles with each round, so a call waits about 60 ms in all for a slot to finish moving. */
    private static final long FIRST_PAUSE_NANOS = Duration.ofMillis(1).toNanos() / 2;

    private final Topology topology;
    private final boolean cluster;
    private final Trouble trouble;

    private record Attempt(Call<?> call, Link link, boolean onReplica, boolean asking, boolean withSource) {}

    /** The server behind one batch of replies. */
    private final class Answerer {
        final Link link;
        final Identity identity;
        private @Nullable Server server;

        Answerer(Link link, Identity identity) {
            this.link = link;
            this.identity = identity;
        }

        /** For the first reply that is handed on; a batch goes to one server, which has one primary. */
        Server vouch(Attempt attempt) {
            if (server == null) {
                topology.answeredBy(identity.stamp());
                Link primary = attempt.onReplica() ? topology.primary(attempt.call().slot) : link;
                server = new Server(identity.stamp(), (primary == null ? link : primary).clock.now());
            }
            return server;
        }
    }

    Router(Topology topology, boolean cluster, Trouble trouble) {
        this.topology = topology;
        this.cluster = cluster;
        this.trouble = trouble;
    }

    void run(List<? extends Call<?>> calls) {
        List<Attempt> attempts = new ArrayList<>(calls.size());
        for (Call<?> call : calls) {
            Long asOf = call.replicaAsOf();
            Link replica = asOf == null ? null : topology.replica(call.slot, asOf);
            if (replica != null) {
                attempts.add(new Attempt(call, replica, true, false, false));
            } else {
                addForPrimary(call, false, attempts);
            }
        }
        for (int round = 0; round < MOST_ROUNDS && !attempts.isEmpty(); round++) {
            List<Attempt> again = new ArrayList<>(0);
            boolean slotMoving = false;
            for (List<Attempt> batch : byLink(attempts)) {
                slotMoving |= send(batch, again);
            }
            if (slotMoving && round < MOST_ROUNDS - 1) {
                LockSupport.parkNanos(FIRST_PAUSE_NANOS << round);
            }
            again.forEach(attempt -> attempt.call().sendsAgain());
            attempts = again;
        }
    }

    private void addForPrimary(Call<?> call, boolean withSource, List<Attempt> attempts) {
        Link primary = topology.primary(call.slot);
        if (primary != null) {
            attempts.add(new Attempt(call, primary, false, false, withSource));
        }
    }

    private static Iterable<List<Attempt>> byLink(List<Attempt> attempts) {
        if (attempts.size() == 1) {
            return List.of(attempts);
        }
        Map<Link, List<Attempt>> batches = new LinkedHashMap<>();
        attempts.forEach(attempt -> batches.computeIfAbsent(attempt.link(), link -> new ArrayList<>())
                .add(attempt));
        return batches.values();
    }

    /** Returns whether a call met a slot whose keys are split between two servers. */
    private boolean send(List<Attempt> batch, List<Attempt> again) {
        List<Command> commands = new ArrayList<>(batch.size());
        List<Enum<?>> spelledOut = new ArrayList<>(0);
        for (Attempt attempt : batch) {
            for (Command command : attempt.call().commands) {
                if (attempt.asking()) {
                    commands.add(ASKING);
                }
                // The server knows a script from its first EVAL on.
                boolean first = attempt.withSource() && !spelledOut.contains(command.kind());
                if (first) {
                    spelledOut.add(command.kind());
                }
                commands.add(first ? command.withSource() : command);
            }
        }
        Link link = batch.get(0).link();
        Link.Replies replies = link.exchange(commands);
        if (replies == null) {
            batch.stream().filter(Attempt::onReplica).forEach(attempt -> addForPrimary(attempt.call(), false, again));
            return false;
        }
        Answerer from = new Answerer(link, replies.from());
        boolean slotMoving = false;
        int next = 0;
        for (Attempt attempt : batch) {
            List<Object> own = new ArrayList<>(2);
            for (int i = 0; i < attempt.call().commands.size(); i++) {
                next += attempt.asking() ? 1 : 0;
                own.add(replies.values().get(next++));
            }
            slotMoving |= settle(attempt, own, from, again);
        }
        return slotMoving;
    }

    private boolean settle(Attempt attempt, List<Object> replies, Answerer from, List<Attempt> again) {
        Call<?> call = attempt.call();
        Link link = attempt.link();
        Enum<?> kind = call.commands.get(0).kind();
        JedisDataException refusal = refusalAmong(replies);
        String code = refusal == null ? "" : String.valueOf(refusal.getMessage());
        if (refusal == null && (from.identity.primary() || attempt.onReplica())) {
            trouble.ended(kind);
            call.answer(replies, from.vouch(attempt));
        } else if (attempt.onReplica()) {
            addForPrimary(call, false, again);
        } else if (refusal instanceof JedisRedirectionException redirect && cluster) {
            boolean asking = redirect instanceof JedisAskDataException;
            if (!asking) {
                topology.doubt();
            }
            Link target = topology.link(ClusterDiscovery.orSameHost(redirect.getTargetNode(), link.address));
            again.add(new Attempt(call, target, false, asking, attempt.withSource()));
        } else if (refusal instanceof JedisNoScriptException) {
            again.add(new Attempt(call, link, false, attempt.asking(), true));
        } else if (code.startsWith("TRYAGAIN")) {
            addForPrimary(call, attempt.withSource(), again);
            return true;
        } else if (code.startsWith("WRONGTYPE")) {
            call.foundWrongType();
        } else {
            topology.doubt();
            trouble.began(kind, link.address + complaint(refusal), refusal);
        }
        return false;
    }

    private static String complaint(@Nullable JedisDataException refusal) {
        if (refusal == null) {
            return " is a read-only replica";
        }
        return refusal instanceof JedisRedirectionException
                ? " is part of a cluster; set tieredcache.redis.mode=cluster"
                : " refused a command";
    }

    private static @Nullable JedisDataException refusalAmong(List<Object> replies) {
        for (Object reply : replies) {
            if (reply instanceof JedisDataException refusal) {
                return refusal;
            }
        }
        return null;
    }
}
