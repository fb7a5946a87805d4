package io.tieredcache.demo.bench;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPubSub;

/** The bytes of a product's two entries in each tier, and those of a price change's broadcast on the wire. */
record Sizes(double inRedis, double onHeap, int broadcast) {
    private static final String CHANNEL = "shop:evictions:0";
    private static final int SAMPLE = 100;

    static Sizes measure(Site site) {
        Node a = site.a();
        double inRedis = LongStream.rangeClosed(1_001, 1_000 + SAMPLE)
                .map(id -> {
                    a.product(id);
                    return Site.PAGE_CACHES.stream()
                            .mapToLong(cache -> site.redis().admin().memoryUsage("shop:{" + cache + ":" + id + "}"))
                            .sum();
                })
                .average()
                .orElseThrow();
        double onHeap = Site.PAGE_CACHES.stream()
                .mapToDouble(cache -> (double) a.statistic(cache, "localBytes") / a.statistic(cache, "localEntries"))
                .sum();
        return new Sizes(inRedis, onHeap, broadcast(site));
    }

    private static int broadcast(Site site) {
        CompletableFuture<String> heard = new CompletableFuture<>();
        try (Jedis subscriber = site.redis().connect()) {
            subscriber.subscribe(
                    new JedisPubSub() {
                        @Override
                        public void onSubscribe(String channel, int channels) {
                            site.a().reprice(1_234, BigDecimal.TEN);
                        }

                        @Override
                        public void onMessage(String channel, String message) {
                            if (message.contains(Site.OFFERS) && heard.complete(message)) {
                                unsubscribe();
                            }
                        }
                    },
                    CHANNEL);
        }
        // As Redis's protocol frames it.
        return "*3\r\n".length()
                + List.of("message", CHANNEL, heard.join()).stream()
                        .mapToInt(part -> ("$" + part.length() + "\r\n" + part + "\r\n").length())
                        .sum();
    }
}
