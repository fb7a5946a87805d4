package io.tieredcache.it.history;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.history.Fault.Excuse;
import io.tieredcache.it.history.Fault.Turn;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One server, which each node reaches through a proxy of its own. */
final class StandaloneSite implements Site {
    private final RedisServer redis = RedisServer.start();
    private final List<FaultProxy> proxies = Stream.generate(() -> FaultProxy.to(redis.port()))
            .limit(Member.COUNT)
            .toList();

    @Override
    public String name() {
        return "standalone";
    }

    @Override
    public void connect(int member, CdiNode.Builder node) {
        node.set("tieredcache.redis.uri", proxies.get(member).uri());
    }

    @Override
    public List<Fault> faults() {
        return List.of(
                new Fault(
                        "silent subscription",
                        Excuse.NONE,
                        turn -> disturb(turn, proxy -> proxy.swallow(Scope.SUBSCRIBED), turn::lingerPastNotice)),
                new Fault(
                        "silent partition",
                        Excuse.ISOLATION,
                        turn -> disturb(turn, proxy -> proxy.swallow(Scope.ALL), turn::linger)),
                new Fault("pause", Excuse.OUTAGE, turn -> turn.pause(redis, turn::linger)),
                new Fault("FLUSHALL", Excuse.NONE, turn -> {
                    redis.admin().flushAll();
                    turn.lingerPastNotice();
                }),
                new Fault("kill", Excuse.OUTAGE, turn -> {
                    redis.kill();
                    turn.linger();
                    redis.restart();
                }),
                new Fault(
                        "cut subscription",
                        Excuse.NONE,
                        turn -> disturb(turn, proxy -> proxy.refuse(Scope.SUBSCRIBED), turn::lingerPastNotice)),
                new Fault(
                        "refused connections",
                        Excuse.ISOLATION,
                        turn -> disturb(turn, proxy -> proxy.refuse(Scope.ALL), turn::linger)),
                // The scripts reach Redis after their sender has given up on them.
                new Fault(
                        "late scripts",
                        Excuse.ISOLATION,
                        turn -> disturb(turn, proxy -> proxy.holdRequests(Scope.ALL, "EVALSHA"), turn::linger)));
    }

    @Override
    public void close() {
        proxies.forEach(FaultProxy::close);
        redis.close();
    }

    private void disturb(Turn turn, Consumer<FaultProxy> fault, Runnable meanwhile) {
        FaultProxy proxy = proxies.get(turn.victim());
        fault.accept(proxy);
        meanwhile.run();
        proxy.heal();
    }
}
