package io.tieredcache.servers.suite.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.Requests;
import jakarta.annotation.Resource;
import jakarta.ejb.EJBException;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;

/** What only EJBs do with transactions. */
@Dependent
public class EjbRulesIT {
    @Inject
    Prices prices;

    @Inject
    Repricing repricing;

    @Inject
    Instance<HandRepricing> conversations;

    @Inject
    EjbBoundary boundary;

    @Inject
    Loads loads;

    @Inject
    Requests others;

    @Inject
    Requests.Scope request;

    @Resource
    ManagedExecutorService executor;

    @InEachServer
    public void anApplicationExceptionCommitsAndSoEvicts() {
        String id = cachedPrice();

        assertThatThrownBy(() -> repricing.raiseAndThrow(id, new Repricing.Notice()))
                .isInstanceOf(Repricing.Notice.class);

        assertThat(amountForOthers(id)).isEqualTo(2);
    }

    @InEachServer
    public void anExceptionThatRollsBackEvictsNothing() {
        String id = cachedPrice();

        assertThatThrownBy(() -> repricing.raiseAndThrow(id, new Repricing.Veto()))
                .isInstanceOf(Repricing.Veto.class);
        assertThatThrownBy(() -> repricing.raiseAndThrow(id, new IllegalStateException("meant to fail")))
                .isInstanceOf(EJBException.class);

        assertThat(amountForOthers(id)).isOne();
        assertThat(loads.of(id)).as("loads").isOne();
    }

    @InEachServer
    public void anInnerTransactionEvictsThoughTheOuterRollsBack() {
        String id = cachedPrice();

        boundary.run(() -> {
            repricing.raiseApart(id);
            assertThat(amountForOthers(id)).isEqualTo(2);
            return false;
        });

        assertThat(amountForOthers(id)).isEqualTo(2);
    }

    @InEachServer
    public void anInnerTransactionDoesNotSeeTheOutersWriteNorOutliveItsCommit() {
        String id = prices.create();

        boundary.run(() -> {
            prices.raise(id);
            assertThat(prices.amount(id)).as("the outer's view").isEqualTo(2);
            assertThat(repricing.amountApart(id)).as("the inner's view").isOne();
            return true;
        });

        assertThat(amountForOthers(id)).isEqualTo(2);
    }

    @InEachServer
    public void aStatefulBeansOwnTransactionEvictsWhenALaterCallCommitsIt() throws Exception {
        String id = cachedPrice();
        HandRepricing conversation = conversations.get();

        conversation.beginAndRaise(id);
        assertThat(amountForOthers(id)).isOne();
        conversation.commit();

        assertThat(amountForOthers(id)).isEqualTo(2);
    }

    @InEachServer
    public void anOldSnapshotInAManagedTaskIsNotShared() throws Exception {
        String id = prices.create();
        String other = prices.create();

        executor.submit(() -> boundary.run(() -> {
                    prices.uncached(other);
                    others.run(() -> prices.raise(id));
                    assertThat(prices.amount(id)).as("the old snapshot's row").isOne();
                    return true;
                }))
                .get();

        assertThat(amountForOthers(id)).isEqualTo(2);
    }

    @InEachServer
    public void aLoadInAManagedTaskThatActivatesARequestIsShared() throws Exception {
        String id = prices.create();

        executor.submit(() -> request.call(() -> prices.amount(id))).get();

        assertThat(amountForOthers(id)).isOne();
        assertThat(loads.of(id)).as("loads").isOne();
    }

    private String cachedPrice() {
        String id = prices.create();
        assertThat(amountForOthers(id)).isOne();
        return id;
    }

    private int amountForOthers(String id) {
        return others.call(() -> prices.amount(id));
    }
}
