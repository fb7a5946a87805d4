package io.tieredcache.demo.bench;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.awaitility.Awaitility;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPubSub;

/** What the broadcast of one evicted offer takes: bytes on the wire, and processor seconds for each node that hears it. */
record Broadcasts(int bytes, double nodeCpu, double redisCpu) {
    private static final String CHANNEL = "shop:evictions:0";
    private static final int BURST = 50;
    private static final int BURSTS = 2_000;
    private static final Duration PAUSE = Duration.ofMillis(1);

    /** Plays a larger deployment's evictions of the products 1 to 10,000, in the format of docs/formats.md. */
    private static final String PUBLISH = """
            local generation = redis.call('HGET', KEYS[1], 'generation')
            for i = 1, tonumber(ARGV[2]) do
              local number = redis.call('HINCRBY', KEYS[1], 'sequence', 1)
              local id = (ARGV[3] + i - 1) % 10000 + 1
              redis.call('PUBLISH', ARGV[1], string.format('1 %s %d 0123456789abcdef offers %d', generation, number, id))
            end""";

    static Broadcasts measure(Site site) {
        requireUnderstood(site);
        // The first round is for the compiler.
        publish(site, BURSTS);
        Duration before = site.a().server().cpuTime();
        double redisBefore = Usage.redisCpu(site);
        publish(site, BURSTS);
        Duration used = site.a().server().cpuTime().minus(before);
        double perDelivery = (Usage.redisCpu(site) - redisBefore)
                / (BURSTS * BURST * site.nodes().size());
        return new Broadcasts(bytes(site), used.toNanos() / 1e9 / (BURSTS * BURST), perDelivery);
    }

    /** A node empties Caffeine for a message that it can't read, and that would cost it next to nothing. */
    private static void requireUnderstood(Site site) {
        Node a = site.a();
        a.product(1);
        long drops = a.statistic(Site.OFFERS, "localDrops");
        long entries = a.statistic(Site.OFFERS, "localEntries");
        publish(site, 1);
        Awaitility.await("an eviction to be heard").until(() -> a.statistic(Site.OFFERS, "localEntries") < entries);
        if (a.statistic(Site.OFFERS, "localDrops") != drops) {
            throw new IllegalStateException("Node A did not understand the benchmark's broadcasts");
        }
    }

    private static void publish(Site site, int bursts) {
        for (int i = 0; i < bursts; i++) {
            site.redis()
                    .admin()
                    .eval(
                            PUBLISH,
                            1,
                            "shop:{offers}:control",
                            CHANNEL,
                            Integer.toString(BURST),
                            Integer.toString(i * BURST));
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private static int bytes(Site site) {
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
