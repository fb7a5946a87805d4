package io.tieredcache.shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.NameBinding;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.InetAddress;
import java.util.Set;

/** Refuses callers on other machines, and pages of other sites whose name has been pointed at this machine. */
@Provider
@LoopbackOnly.Guarded
public class LoopbackOnly implements ContainerRequestFilter {
    private static final Set<String> OWN_NAMES = Set.of("127.0.0.1", "localhost", "[::1]");

    @NameBinding
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Guarded {}

    @Context
    @SuppressWarnings("NullAway.Init") // The container injects it.
    HttpServletRequest connection;

    @Override
    @SuppressWarnings("AddressSelection") // The peer's address is a literal.
    public void filter(ContainerRequestContext request) throws IOException {
        if (!InetAddress.getByName(connection.getRemoteAddr()).isLoopbackAddress()
                || !OWN_NAMES.contains(connection.getServerName())) {
            request.abortWith(Response.status(Response.Status.FORBIDDEN).build());
        }
    }
}
