package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Loads of many keys end at once, while their stores are held up on the way to Redis. */
class CrowdedStoresIT {
    private static final int CALLERS = 12;
    private static final int STORING_THEMSELVES = 4;

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(site.redis.port());

    private final CdiNode node = site.start(site.node().set("tieredcache.redis.uri", proxy.uri()));
    private final TieredCache<Integer, String> near = cacheOf(node);
    private final TieredCache<Integer, String> far = cacheOf(site.start());
    private FaultProxy.Hold hold;

    @Test
    void thoseBeyondTheCrowdReturnAndTheirResultsReachBothTiers() {
        List<Call<String>> calls = loadTogether(key -> () -> "done");
        List<Integer> returned = awaitReturned(calls);
        assertThat(site.redis.admin().exists(Site.entry("names", returned.get(0).toString())))
                .isFalse();

        hold.release();

        calls.forEach(Call::result);
        for (int key = 0; key < CALLERS; key++) {
            assertThat(far.get(key, again -> "loaded again")).isEqualTo("first");
        }
        soon().until(() -> Site.statistics(node, "names").localEntries() == CALLERS);
    }

    @Test
    void aCallerThatAsksAgainWaitsForItsOwnStore() {
        List<Call<String>> calls = loadTogether(key -> () -> near.get(key, again -> "loaded again"));
        soon().until(() -> Site.statistics(node, "names").lockWaits() >= CALLERS - STORING_THEMSELVES);

        hold.release();

        assertThat(calls).map(Call::result).containsOnly("first");
    }

    @Test
    void anEvictionOvertakesAStoreThatItsCallerHasLeft() {
        List<Call<String>> calls = loadTogether(key -> () -> "done");
        int key = awaitReturned(calls).get(0);

        far.evict(key);
        hold.release();

        soon().until(() -> Site.statistics(node, "names").refusedStores() == 1);
        assertThat(near.get(key, again -> "second")).isEqualTo("second");
        assertThat(far.get(key, again -> "third")).isEqualTo("second");
    }

    @Test
    void aResultThatIsNotCachedIsNeverLeftForItsCallerToFindAgain() {
        node.bean(TieredCaches.class).set("names", "null-ttl", "0");
        Gate gate = new Gate();
        Call<String> creator = Call.start(() -> {
            near.get(CALLERS, missing -> {
                gate.pass();
                return null;
            });
            return near.get(CALLERS, again -> "created since");
        });
        gate.awaitArrival();
        awaitReturned(loadTogether(key -> () -> "done"));

        gate.open();
        soon().until(() -> Site.statistics(node, "names").loads() > CALLERS);
        creator.awaitParked();
        hold.release();

        assertThat(creator.result()).isEqualTo("created since");
    }

    @Test
    void waitersAreServedIfRedisGoesAwayBeforeTheStore() {
        List<Call<String>> calls = loadTogether(key -> () -> "done");
        int key = awaitReturned(calls).get(0);
        Call<String> waiter =
                Call.start(() -> near.get(key, again -> "loaded again")).awaitParked();

        proxy.refuse(Scope.ALL);

        assertThat(waiter.result()).isEqualTo("first");
    }

    private List<Call<String>> loadTogether(IntFunction<Callable<String>> afterwards) {
        List<Gate> gates = new ArrayList<>();
        List<Call<String>> calls = new ArrayList<>();
        for (int number = 0; number < CALLERS; number++) {
            int key = number;
            Gate gate = new Gate();
            gates.add(gate);
            calls.add(Call.start(() -> {
                near.get(key, missing -> {
                    gate.pass();
                    return "first";
                });
                return afterwards.apply(key).call();
            }));
        }
        gates.forEach(Gate::awaitArrival);
        hold = proxy.holdRequests(Scope.ALL, "first");
        gates.forEach(Gate::open);
        soon().until(() -> Site.statistics(node, "names").loads() == CALLERS);
        return calls;
    }

    private static List<Integer> awaitReturned(List<Call<String>> calls) {
        return soon().until(
                        () -> IntStream.range(0, CALLERS)
                                .filter(key -> calls.get(key).isDone())
                                .boxed()
                                .toList(),
                        keys -> keys.size() >= CALLERS - STORING_THEMSELVES);
    }

    private static TieredCache<Integer, String> cacheOf(CdiNode node) {
        return node.bean(TieredCaches.class).cache("names", Integer.class, String.class);
    }
}
