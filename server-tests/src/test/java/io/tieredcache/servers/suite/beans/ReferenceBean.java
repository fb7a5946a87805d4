package io.tieredcache.servers.suite.beans;

import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

@ApplicationScoped
@Reference
public class ReferenceBean {
    @Inject
    Loads loads;

    public String find(String key) {
        return loads.next(key);
    }
}
