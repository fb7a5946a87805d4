package io.tieredcache.servers.suite.beans;

import io.tieredcache.servers.suite.Loads;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

@Stateless
@Reference
public class ReferenceEjb {
    @Inject
    Loads loads;

    public String find(String key) {
        return loads.next(key);
    }
}
