package io.tieredcache.demo.site;

import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.fixtures.ServerSetup;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;

/** Two nodes of the shop on one Redis and one database. The fixtures stop them when this JVM exits, on Ctrl-C too. */
public record Site(Node a, Node b, RedisServer redis, ShopDatabase database) {
    public static final String PRODUCTS = "products";
    public static final String OFFERS = "offers";
    /** The caches behind a product page. */
    public static final List<String> PAGE_CACHES = List.of(PRODUCTS, OFFERS);

    /** Starts Redis and both nodes, each from its own setup. */
    public static Site start(ServerKind kind, ShopDatabase database, ServerSetup a, ServerSetup b) {
        RedisServer redis = RedisServer.start();
        for (ServerSetup setup : List.of(a, b)) {
            setup.application(Path.of("examples/shop/target/shop.war"))
                    .properties(Map.of("tieredcache.redis.uri", redis.uri()));
            database.bindTo(setup);
        }
        CompletableFuture<Node> second =
                CompletableFuture.supplyAsync(() -> new Node("B", kind.start(b)), task -> new Thread(task).start());
        return new Site(new Node("A", kind.start(a)), second.join(), redis, database);
    }

    public List<Node> nodes() {
        return List.of(a, b);
    }

    public long onBothNodes(ToLongFunction<Node> figure) {
        return figure.applyAsLong(a) + figure.applyAsLong(b);
    }
}
