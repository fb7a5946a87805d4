package io.tieredcache.shop;

import io.tieredcache.CacheOverloadedException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Answers 503 when {@code max-queued-loads} is set and reached. */
@Provider
public class Overload implements ExceptionMapper<CacheOverloadedException> {

    @Override
    public Response toResponse(CacheOverloadedException refusal) {
        return Response.status(Response.Status.SERVICE_UNAVAILABLE)
                .header(HttpHeaders.RETRY_AFTER, 1)
                .build();
    }
}
