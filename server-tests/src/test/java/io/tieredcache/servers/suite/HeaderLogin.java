package io.tieredcache.servers.suite;

import io.tieredcache.servers.runner.Runner;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.security.enterprise.AuthenticationStatus;
import jakarta.security.enterprise.authentication.mechanism.http.HttpAuthenticationMechanism;
import jakarta.security.enterprise.authentication.mechanism.http.HttpMessageContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Set;

/** Believes the request's header, and gives that user the role of the same name. */
@ApplicationScoped
public class HeaderLogin implements HttpAuthenticationMechanism {
    @Override
    public AuthenticationStatus validateRequest(
            HttpServletRequest request, HttpServletResponse response, HttpMessageContext context) {
        String caller = request.getHeader(Runner.CALLER);
        return caller == null ? context.doNothing() : context.notifyContainerAboutLogin(caller, Set.of(caller));
    }
}
