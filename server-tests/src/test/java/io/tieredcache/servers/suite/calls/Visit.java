package io.tieredcache.servers.suite.calls;

import static io.tieredcache.servers.suite.Loads.newKey;

import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.data.Prices;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.security.Principal;

/** Notes the circumstances of a load. */
@RequestScoped
public class Visit {
    private final String request = newKey();

    @Inject
    Loads loads;

    @Inject
    Prices prices;

    @Resource
    TransactionSynchronizationRegistry transactions;

    public record Report(
            String load, String request, String thread, String caller, boolean inTransaction, int amount) {}

    public Report report(String priceId, Principal caller) {
        return new Report(
                loads.next(priceId),
                request,
                Thread.currentThread().getName(),
                caller.getName(),
                transactions.getTransactionStatus() == Status.STATUS_ACTIVE,
                prices.uncached(priceId));
    }
}
