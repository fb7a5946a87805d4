package io.tieredcache.servers.observed;

import io.tieredcache.TieredCached;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Application;
import java.util.UUID;

/** A REST resource, since every server traces those. */
@ApplicationScoped
@Path("greetings")
public class Greetings {

    @ApplicationPath("rest")
    public static class Rest extends Application {}

    @GET
    @Path("{key}")
    @TieredCached(name = "observed")
    public String greet(@PathParam("key") String key) {
        return UUID.randomUUID().toString();
    }
}
