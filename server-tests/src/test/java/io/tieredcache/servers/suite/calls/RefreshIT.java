package io.tieredcache.servers.suite.calls;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.data.Prices;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.function.Function;

@Dependent
public class RefreshIT {
    @Inject
    RefreshedBean bean;

    @Inject
    RefreshedEjb ejb;

    @Inject
    Prices prices;

    @Inject
    TenantEjb byTenant;

    @Inject
    Tenants tenants;

    @InEachServer(caller = "clerk")
    public void aBeanIsRefreshedInTheBackgroundWithARequestATransactionAndTheCaller() {
        refreshes(bean::report);
    }

    @InEachServer(caller = "clerk")
    public void anEjbIsRefreshedInTheBackgroundWithARequestATransactionAndTheCaller() {
        refreshes(ejb::report);
    }

    @InEachServer
    public void refreshAfterRenewsEachTenantsEntryInItsOwnScope() {
        String key = newKey();
        List<String> names = List.of("north", "south");
        names.forEach(tenant -> tenants.runIn(
                tenant, () -> assertThat(byTenant.find(key).load()).isEqualTo(tenant + key + "#1")));

        for (String tenant : names) {
            tenants.runIn(tenant, () -> {
                eventually(() -> assertThat(byTenant.find(key).load()).doesNotEndWith("#1"));
                TenantEjb.Row refreshed = byTenant.find(key);
                assertThat(refreshed.tenant()).isEqualTo(tenant);
                assertThat(refreshed.thread())
                        .isNotEqualTo(Thread.currentThread().getName());
            });
        }
    }

    private void refreshes(Function<String, Visit.Report> read) {
        String id = prices.create();
        Visit.Report first = read.apply(id);
        prices.raise(id);

        eventually(() -> assertThat(read.apply(id).amount()).isEqualTo(2));

        Visit.Report refreshed = read.apply(id);
        assertThat(refreshed.thread()).isNotEqualTo(first.thread()).startsWith("tieredcache-background-");
        assertThat(refreshed.request()).isNotEqualTo(first.request());
        assertThat(refreshed.caller()).isEqualTo("clerk");
        assertThat(refreshed.inTransaction()).isTrue();
    }
}
