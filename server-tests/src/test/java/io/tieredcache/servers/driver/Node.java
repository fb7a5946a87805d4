package io.tieredcache.servers.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.fixtures.ApplicationServer;
import io.tieredcache.servers.runner.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;

/**
 * One application on one server, as one caller sees it.
 *
 * @param caller a user's name, which is also that user's only role; empty for nobody
 */
public record Node(ApplicationServer server, String application, String caller) {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** An application that lasts until it is closed. */
    public interface Deployed extends AutoCloseable {
        @Override
        void close();
    }

    public Deployed deploy(Path archive) {
        server.deploy(archive);
        return () -> server.undeploy(archive);
    }

    /** Returns the server's {@code /metrics}, which on WildFly holds none of an application's. */
    public String metrics() {
        return get(server.healthUrl("/metrics"));
    }

    /** Returns another application on this server. */
    public Node at(String other) {
        return new Node(server, other, caller);
    }

    public Node as(String user) {
        return new Node(server, application, user);
    }

    /** Calls a bean's method in a request of its own, and fails with the server's stack trace if it throws. */
    public String call(Class<?> bean, String method, String... arguments) {
        StringBuilder path = new StringBuilder("/run?bean=" + bean.getName() + "&method=" + method);
        for (String argument : arguments) {
            path.append("&argument=").append(URLEncoder.encode(argument, UTF_8));
        }
        return get(path.toString());
    }

    /** Returns the body at a path within the application. */
    public String get(String path) {
        return get(server.url("/" + application + path));
    }

    /** Returns the body, and fails unless the status is 200. */
    public String get(URI url) {
        HttpResponse<String> response = send(url);
        if (response.statusCode() != 200) {
            throw new AssertionError(this + " answered " + response.statusCode() + ": " + response.body());
        }
        return response.body();
    }

    /** Returns the server's readiness checks, whatever their status: a refused deployment keeps the whole down. */
    public String readiness() {
        return send(server.healthUrl("/health/ready")).body().replaceAll("\\s", "");
    }

    private HttpResponse<String> send(URI url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url).timeout(Duration.ofMinutes(3));
        if (!caller.isEmpty()) {
            request.header(Runner.CALLER, caller);
        }
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(this + " did not answer " + url, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return server.kind() + " /" + application;
    }
}
