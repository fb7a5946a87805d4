package io.tieredcache.bench.measure;

import io.tieredcache.CacheStatistics;
import io.tieredcache.bench.data.MutableProduct;
import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.subject.Library;
import io.tieredcache.bench.subject.Ours;
import io.tieredcache.bench.subject.Settings;
import io.tieredcache.bench.subject.Subject;
import io.tieredcache.bench.subject.Tiers;
import io.tieredcache.bench.subject.Usage;
import java.util.function.LongFunction;
import org.openjdk.jmh.annotations.Param;

/** Reads keys that are cached: in the local tier, or with {@link Tiers#REDIS} in Redis. */
@SuppressWarnings("NullAway.Init")
public class Hit extends Loop {
    /** Holds the 4,096 products with a fifth to spare. */
    private static final long TIGHT_HEAP = 11 * Heap.MEGABYTE;

    /** Whether TieredCache's local tier is so full that it has to learn which entries are in use. */
    @Param("false")
    public boolean crowded;

    private Subject node;
    private LongFunction<Object> reader;
    private long[] ids;

    @Override
    Settings settings() {
        Settings usual = super.settings();
        return crowded ? usual.withLocalLimit(TIGHT_HEAP, usual.localEntries()) : usual;
    }

    @Override
    void prepare() throws Exception {
        node = startNode();
        reader = node.reader();
        ids = shape.ids();
        fill(reader, ids);
        for (int pass = 0; usage == Usage.HOT_KEY && pass < 12; pass++) {
            // A read fills one shard at random.
            readAll(reader, ids);
        }
    }

    @Override
    Object call(Caller caller) {
        return reader.apply(ids[caller.nextIndex(ids.length)]);
    }

    @Override
    void verify() throws Exception {
        if (usage == Usage.BLOOM) {
            long refused = ((Ours) node).statistics().filtered();
            check(refused >= 0.95 * calls(), "The filter refused " + refused + " of " + calls() + " calls");
            return;
        }
        checkNoLoads();
        String redisShare = "Redis answered " + redisHits() + " of " + calls() + " calls";
        if (tiers == Tiers.REDIS || usage == Usage.VERSION) {
            // Callers of one key at one moment may share a read.
            check(redisHits() >= 0.9 * calls(), redisShare);
        } else {
            // A node also polls Redis, and a long run outlives its local entries.
            check(redisHits() <= 100 + calls() / 1000, redisShare);
        }
        checkValue(ids[0], reader.apply(ids[0]));
        if (node instanceof Ours ours) {
            CacheStatistics figures = ours.statistics();
            check(!crowded || figures.localBytes() > figures.localMaxBytes() / 2, "The local tier is not half full");
            check(ours.appliesUsageTo(ids[0]), usage + " is not in force");
        }
        if (library == Library.OURS && shape == Shape.MUTABLE_PRODUCT) {
            ((MutableProduct) reader.apply(ids[0])).getSkus().get(0).setStock(-1);
            checkValue(ids[0], reader.apply(ids[0]));
        }
    }
}
