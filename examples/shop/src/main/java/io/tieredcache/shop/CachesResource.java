package io.tieredcache.shop;

import io.tieredcache.CacheStatistics;
import io.tieredcache.KeyHits;
import io.tieredcache.TieredCaches;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.BadRequestException;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What an operator reads and changes. It asks for no login, so {@link LoopbackOnly} guards it. */
@RequestScoped
@Path("caches")
@Produces(MediaType.APPLICATION_JSON)
@LoopbackOnly.Guarded
public class CachesResource {
    private static final int HOTTEST = 10;

    @Inject
    TieredCaches caches;

    /** This node's exact figures for each cache. */
    @GET
    public Map<String, CacheStatistics> statistics() {
        return caches.names().stream().collect(Collectors.toMap(name -> name, caches::statistics));
    }

    @GET
    @Path("{cache}/hottest")
    public List<KeyHits> hottest(@PathParam("cache") String cache) {
        return caches.hottestKeys(known(cache), HOTTEST);
    }

    @PUT
    @Path("{cache}/entries")
    public void preload(@PathParam("cache") String cache) {
        carryOut(() -> caches.preload(known(cache)));
    }

    @DELETE
    @Path("{cache}/entries")
    public void clear(@PathParam("cache") String cache) {
        caches.clear(known(cache));
    }

    @PUT
    @Path("{cache}/options/{option}")
    public void set(@PathParam("cache") String cache, @PathParam("option") String option, String value) {
        carryOut(() -> caches.set(known(cache), option, value));
    }

    @DELETE
    @Path("{cache}/options/{option}")
    public void reset(@PathParam("cache") String cache, @PathParam("option") String option) {
        carryOut(() -> caches.reset(known(cache), option));
    }

    private String known(String cache) {
        if (!caches.names().contains(cache)) {
            throw new NotFoundException(text(Response.Status.NOT_FOUND, "The caches are " + caches.names()));
        }
        return cache;
    }

    private static void carryOut(Runnable order) {
        try {
            order.run();
        } catch (IllegalArgumentException e) {
            throw new BadRequestException(text(Response.Status.BAD_REQUEST, String.valueOf(e.getMessage())));
        }
    }

    private static Response text(Response.Status status, String message) {
        return Response.status(status)
                .type(MediaType.TEXT_PLAIN)
                .entity(message + "\n")
                .build();
    }
}
