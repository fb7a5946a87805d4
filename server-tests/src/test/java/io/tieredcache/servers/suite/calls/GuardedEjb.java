package io.tieredcache.servers.suite.calls;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.servers.suite.Loads;
import jakarta.annotation.security.DeclareRoles;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.validation.constraints.Positive;

@Stateless
@DeclareRoles("clerk")
public class GuardedEjb {
    @Inject
    Loads loads;

    @RolesAllowed("clerk")
    @TieredCached
    public String secret(String key) {
        return loads.next(key);
    }

    @PermitAll
    @TieredCached
    public String page(@CacheKey String key, @Positive int size) {
        return loads.next(key);
    }
}
