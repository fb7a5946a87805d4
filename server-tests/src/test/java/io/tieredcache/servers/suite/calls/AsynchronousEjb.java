package io.tieredcache.servers.suite.calls;

import io.tieredcache.TieredCached;
import io.tieredcache.servers.suite.Loads;
import jakarta.annotation.Resource;
import jakarta.annotation.security.DeclareRoles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

@Stateless
@DeclareRoles("clerk")
public class AsynchronousEjb {
    @Inject
    Loads loads;

    @Resource
    SessionContext context;

    @RolesAllowed("clerk")
    @TieredCached
    public CompletionStage<String> find(String key) {
        return CompletableFuture.completedFuture(
                loads.next(key) + " for " + context.getCallerPrincipal().getName());
    }
}
