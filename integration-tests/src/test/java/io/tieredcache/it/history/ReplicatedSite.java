package io.tieredcache.it.history;

import static org.awaitility.Awaitility.await;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.history.Fault.Excuse;
import io.tieredcache.it.history.Fault.Turn;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ClientKillParams;

/**
 * Primaries with replicas. Nodes learn the servers' addresses from Redis and would go around a proxy, so each has an ACL
 * user, by which it can be shut out.
 */
abstract class ReplicatedSite implements Site {
    private static final String PASSWORD = "history-password";

    /** The arguments that give a server its users. */
    static String[] users() {
        return IntStream.range(0, Member.COUNT)
                .mapToObj(member -> List.of("--user", user(member), "on", ">" + PASSWORD, "~*", "&*", "+@all"))
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    static void connect(int member, CdiNode.Builder node, String mode, Set<HostAndPort> seeds) {
        node.set("tieredcache.redis.mode", mode)
                .set(
                        "tieredcache.redis.uri",
                        seeds.stream().map(HostAndPort::toString).collect(Collectors.joining(",", "redis://", "")))
                .set("tieredcache.redis.username", user(member))
                .set("tieredcache.redis.password", PASSWORD);
    }

    abstract List<RedisServer> servers();

    abstract List<RedisServer> primaries();

    abstract boolean isWhole();

    /** Kills a primary, and brings it back as a replica of its successor. */
    abstract void failOver(Turn turn);

    Fault failover() {
        return new Fault("kill and failover", Excuse.OUTAGE, this::failOver);
    }

    /** Long enough for a replica to take over, in most cases. */
    Fault pausedPrimary() {
        return new Fault("paused primary", Excuse.TWO_PRIMARIES, turn -> {
            turn.pause(turn.anyOf(primaries()), turn::lingerPastNotice);
            awaitWhole();
        });
    }

    Fault lockout() {
        return new Fault("node shut out", Excuse.ISOLATION, turn -> restrict(turn, "off", "on", turn::linger));
    }

    Fault failoverInLockout() {
        return new Fault(
                "failover with a node shut out",
                Excuse.OUTAGE,
                turn -> restrict(turn, "off", "on", () -> failOver(turn)));
    }

    Fault cutSubscription() {
        return new Fault(
                "cut subscription",
                Excuse.NONE,
                turn -> restrict(turn, "-subscribe", "+subscribe", turn::lingerPastNotice));
    }

    Fault flush() {
        return new Fault("FLUSHALL", Excuse.NONE, turn -> {
            primaries().forEach(primary -> administer(primary, Jedis::flushAll));
            turn.lingerPastNotice();
        });
    }

    void awaitWhole() {
        await(name() + " to be whole again")
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .ignoreExceptionsInstanceOf(JedisException.class)
                .atMost(Duration.ofMinutes(1))
                .until(this::isWhole);
    }

    long linkedReplicas() {
        return servers().stream()
                .filter(server -> server.admin().info("replication").contains("master_link_status:up"))
                .count();
    }

    private void restrict(Turn turn, String rule, String undoing, Runnable meanwhile) {
        String user = user(turn.victim());
        for (RedisServer server : servers()) {
            administer(server, admin -> admin.aclSetUser(user, rule));
            administer(server, admin -> admin.clientKill(new ClientKillParams().user(user)));
        }
        meanwhile.run();
        servers().forEach(server -> administer(server, admin -> admin.aclSetUser(user, undoing)));
    }

    /** A sentinel that reconfigures a server closes all its connections, and may do so long after the failover. */
    private static void administer(RedisServer server, Function<Jedis, ?> command) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .dontCatchUncaughtExceptions()
                .ignoreException(JedisConnectionException.class)
                .until(() -> command.apply(server.admin()) != null);
    }

    private static String user(int member) {
        return "node" + member;
    }
}
