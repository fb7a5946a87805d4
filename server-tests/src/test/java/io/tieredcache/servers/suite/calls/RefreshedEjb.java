package io.tieredcache.servers.suite.calls;

import io.tieredcache.DualKey;
import io.tieredcache.TieredCached;
import jakarta.annotation.Resource;
import jakarta.annotation.security.DeclareRoles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

@Stateless
@DeclareRoles("clerk")
public class RefreshedEjb {
    @Inject
    Visit visit;

    @Resource
    SessionContext context;

    @RolesAllowed("clerk")
    @TieredCached(ttl = "300ms")
    @DualKey
    public Visit.Report report(String priceId) {
        return visit.report(priceId, context.getCallerPrincipal());
    }
}
