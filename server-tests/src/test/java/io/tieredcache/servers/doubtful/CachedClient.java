package io.tieredcache.servers.doubtful;

import io.tieredcache.TieredCached;
import jakarta.enterprise.context.Dependent;
import jakarta.ws.rs.GET;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

@Dependent
@RegisterRestClient(configKey = "upstream")
public interface CachedClient {
    @GET
    @TieredCached
    String fetch();
}
