package io.tieredcache.shop;

import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.ext.Provider;
import java.math.BigDecimal;

/** Reports the milliseconds spent around the resource method, without HTTP and JSON, in a {@code Server-Timing} header. */
@Provider
public class ServerTiming implements ContainerRequestFilter, ContainerResponseFilter {
    private static final String START = ServerTiming.class.getName();

    @Override
    public void filter(ContainerRequestContext request) {
        request.setProperty(START, System.nanoTime());
    }

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        if (request.getProperty(START) instanceof Long start) {
            BigDecimal millis = BigDecimal.valueOf(System.nanoTime() - start, 6);
            response.getHeaders().add("Server-Timing", "app;dur=" + millis.toPlainString());
        }
    }
}
