package io.tieredcache.demo.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tieredcache.demo.site.Site;
import io.tieredcache.fixtures.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.json.JSONObject;

/** Serves the page on loopback. The visitors come only while a browser shows it. */
public final class LivePage {
    private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(500);
    private static final Duration ATTENTION = Duration.ofSeconds(3);
    private static final String SCENES = "/scenes/";
    private static final Map<String, String> FILES =
            Map.of("/index.html", "text/html", "/live.css", "text/css", "/live.js", "text/javascript");

    private final Director director;
    private final Visitors visitors;
    private final Gauges gauges;
    private final Set<String> ownNames;
    private volatile long askedAt = System.nanoTime() - ATTENTION.toNanos();
    private volatile String state = "{}";

    private LivePage(Site site, int port) {
        director = new Director(site);
        visitors = new Visitors(site, director, this::isWatched);
        gauges = new Gauges(site, director, visitors);
        ownNames = Set.of(Loopback.HOST + ":" + port, "localhost:" + port);
    }

    /** Serves it until the JVM exits, and returns its URL. */
    @SuppressWarnings("AddressSelection") // A literal has one address.
    public static URI serve(Site site) throws IOException {
        int port = Loopback.freePort();
        LivePage page = new LivePage(site, port);
        HttpServer server = HttpServer.create(new InetSocketAddress(Loopback.HOST, port), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", page::answer);
        server.start();
        page.visitors.start();
        Future<?> unused = Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(page::tick, 0, SAMPLE_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        return URI.create("http://" + Loopback.HOST + ":" + port + "/");
    }

    private boolean isWatched() {
        return System.nanoTime() - askedAt < ATTENTION.toNanos();
    }

    private void tick() {
        try {
            director.endIfOver();
            if (isWatched()) {
                state = gauges.read().toString();
            }
        } catch (RuntimeException e) {
            state = new JSONObject().put("trouble", e.toString()).toString();
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String file = path.equals("/") ? "/index.html" : path;
            Optional<Scene> scene =
                    path.startsWith(SCENES) ? Scene.named(path.substring(SCENES.length())) : Optional.empty();
            // Another site can't send a PUT without leave, nor this Host by pointing its own name here.
            if (!ownNames.contains(String.valueOf(exchange.getRequestHeaders().getFirst("Host")))) {
                reply(exchange, 403, "text/plain", "This page answers only as " + ownNames);
            } else if (scene.isPresent() && exchange.getRequestMethod().equals("PUT")) {
                director.play(scene.get());
                reply(exchange, 200, "text/plain", scene.get().id());
            } else if (path.equals("/state")) {
                askedAt = System.nanoTime();
                reply(exchange, 200, "application/json", state);
            } else if (FILES.containsKey(file)) {
                try (InputStream text = requireNonNull(LivePage.class.getResourceAsStream(file.substring(1)))) {
                    reply(exchange, 200, FILES.get(file), new String(text.readAllBytes(), UTF_8));
                }
            } else {
                reply(exchange, 404, "text/plain", "There is no such page.");
            }
        }
    }

    private static void reply(HttpExchange exchange, int status, String type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.getResponseHeaders().add("Content-Type", type + "; charset=utf-8");
        exchange.getResponseHeaders().add("Cache-Control", "no-store");
        exchange.getResponseHeaders()
                .add("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
