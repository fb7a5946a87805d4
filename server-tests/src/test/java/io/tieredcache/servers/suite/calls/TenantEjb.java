package io.tieredcache.servers.suite.calls;

import io.tieredcache.TieredCached;
import io.tieredcache.servers.suite.Loads;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

@Stateless
public class TenantEjb {
    @Inject
    Tenants tenants;

    @Inject
    Loads loads;

    public record Row(String tenant, String load, String thread) {}

    @TieredCached(name = "by-tenant", ttl = "never", refreshAfter = "200ms")
    public Row find(String key) {
        String tenant = tenants.current("by-tenant");
        return new Row(tenant, loads.next(tenant + key), Thread.currentThread().getName());
    }
}
