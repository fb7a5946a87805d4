package io.tieredcache.servers.suite.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.Requests;
import io.tieredcache.servers.suite.Waiting;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

@Dependent
public class TransactionsIT {
    @Inject
    Prices prices;

    @Inject
    Loads loads;

    @Inject
    Requests others;

    @Inject
    EjbBoundary ejb;

    @Inject
    TimerBoundary timer;

    @Inject
    Boundary.Annotated annotated;

    @Inject
    Boundary.ByHand byHand;

    @InEachServer
    public void areRespectedWhenAnEjbBeginsThem() throws Exception {
        respects(ejb);
    }

    @InEachServer
    public void areRespectedWhenTransactionalBeginsThem() throws Exception {
        respects(annotated);
    }

    @InEachServer
    public void areRespectedWhenBegunByHand() throws Exception {
        respects(byHand);
    }

    @InEachServer
    public void areRespectedInAnAsynchronousEjbMethod() throws Exception {
        respects(work -> ejb.runLater(work).get());
    }

    @InEachServer
    public void areRespectedInATimer() throws Exception {
        Boundary boundary = work -> {
            timer.schedule(work).get(Waiting.LIMIT.toSeconds(), TimeUnit.SECONDS);
            timer.awaitIdle();
        };
        aLoadIsSharedOnCommit(boundary);
        anOldSnapshotIsNotShared(boundary);
    }

    private void respects(Boundary boundary) throws Exception {
        aLoadIsSharedOnCommit(boundary);
        for (boolean commit : List.of(true, false)) {
            aWriteWaitsForTheEnd(boundary, prices::raise, commit);
            aWriteWaitsForTheEnd(boundary, id -> prices.set(id, 2), commit);
        }
        anOldSnapshotIsNotShared(boundary);
    }

    private void aLoadIsSharedOnCommit(Boundary boundary) throws Exception {
        String id = prices.create();

        boundary.run(() -> prices.amount(id) == 1);

        assertThat(amountForOthers(id)).isOne();
        assertThat(loads.of(id)).as("loads, after a commit").isOne();
    }

    private void aWriteWaitsForTheEnd(Boundary boundary, Consumer<String> write, boolean commit) throws Exception {
        String id = prices.create();
        assertThat(amountForOthers(id)).isOne();

        boundary.run(() -> {
            write.accept(id);
            assertThat(prices.amount(id)).as("the writer's view").isEqualTo(2);
            assertThat(amountForOthers(id)).as("another's view").isOne();
            return commit;
        });

        assertThat(amountForOthers(id))
                .as(commit ? "after the commit" : "after the rollback")
                .isEqualTo(commit ? 2 : 1);
    }

    private void anOldSnapshotIsNotShared(Boundary boundary) throws Exception {
        String id = prices.create();
        String other = prices.create();

        boundary.run(() -> {
            // At REPEATABLE READ, the first query fixes the snapshot.
            prices.uncached(other);
            others.run(() -> prices.raise(id));
            assertThat(prices.amount(id)).as("the old snapshot's row").isOne();
            return true;
        });

        assertThat(amountForOthers(id)).as("after the old snapshot's commit").isEqualTo(2);
    }

    private int amountForOthers(String id) {
        return others.call(() -> prices.amount(id));
    }
}
