package io.tieredcache.it.topology;

import static io.tieredcache.it.faults.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.it.faults.Shop;
import io.tieredcache.it.support.Callers;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Keeps each node writing rows of its own and reading everyone's, and fails on an error or an outdated own row. */
final class Traffic {
    static final int ROWS = 8;

    private final Shop shop;
    private final List<Shop.Node> nodes;
    private final AtomicLongArray rounds;
    private final Callers<Void> callers;
    private volatile boolean stopped;

    private Traffic(Shop shop, List<Shop.Node> nodes) {
        this.shop = shop;
        this.nodes = nodes;
        rounds = new AtomicLongArray(nodes.size());
        callers = Callers.start(nodes.size(), this::work);
    }

    /** Runs the change under traffic, and then expects all nodes to agree with the table and to share entries. */
    static void during(Shop shop, Consumer<Traffic> change) {
        Traffic traffic = new Traffic(shop, List.of(shop.start(), shop.start()));
        try {
            traffic.flow();
            change.accept(traffic);
            traffic.flow();
        } finally {
            traffic.stopped = true;
            traffic.callers.results();
        }
        for (Shop.Node node : traffic.nodes) {
            node.awaitReplay();
            LongStream.range(0, ROWS).forEach(id -> node.awaitPrices(id, shop.row(id)));
        }
        traffic.nodes.get(0).awaitSharingWith(traffic.nodes.get(1));
    }

    /** Returns once every row has been written and read again. */
    void flow() {
        for (int i = 0; i < nodes.size(); i++) {
            int caller = i;
            long goal = rounds.get(caller) + ROWS / nodes.size() + 1;
            eventually()
                    .until(() -> rounds.get(caller) >= goal
                            || callers.calls().get(caller).isDone());
        }
    }

    private Void work(int caller) {
        Shop.Node node = nodes.get(caller);
        for (int round = 0; !stopped; round++) {
            long id = ((long) round * nodes.size() + caller) % ROWS;
            int price = shop.row(id) + 1;
            if (round % 3 == 0) {
                node.put(id, price);
            } else {
                node.reprice(id, price);
            }
            assertThat(node.prices(id)).as("row %d on its writer", id).containsOnly(price);
            node.prices((id + 1) % ROWS);
            rounds.incrementAndGet(caller);
            // Leaves the servers enough processor time for their heartbeats.
            LockSupport.parkNanos(2_000_000);
        }
        return null;
    }
}
