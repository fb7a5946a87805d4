package io.tieredcache.servers.suite.calls;

import io.tieredcache.DualKey;
import io.tieredcache.TieredCached;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.security.Principal;

@ApplicationScoped
public class RefreshedBean {
    @Inject
    Visit visit;

    @Inject
    Principal caller;

    @Transactional
    @TieredCached(ttl = "300ms")
    @DualKey
    public Visit.Report report(String priceId) {
        return visit.report(priceId, caller);
    }
}
