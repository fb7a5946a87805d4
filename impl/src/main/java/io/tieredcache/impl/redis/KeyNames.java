package io.tieredcache.impl.redis;

import io.tieredcache.impl.key.KeyFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import redis.clients.jedis.util.JedisClusterCRC16;

/**
 * Names one cache's keys: {@code shop:{products:42}} for an entry, {@code shop:{9k2}:products:42#3} for a shard and
 * {@code shop:{products}:control} for the control record. Neither a name nor a key's text can hold a brace.
 */
public final class KeyNames {
    private static final int SLOT_BITS = Integer.numberOfTrailingZeros(SlotMap.SLOTS);

    private final Topology topology;
    private final String prefix;
    private final String cache;
    private final boolean cluster;

    public KeyNames(Redis redis, String cache) {
        this.topology = redis.topology;
        this.prefix = redis.namespace + ":{";
        this.cache = cache;
        this.cluster = redis.isCluster();
    }

    public Address entry(String keyText) {
        return address(prefix + cache + ":" + KeyFormat.shorten(keyText) + "}");
    }

    /** One of the cache's own records, which all share a slot. */
    Address record(String kind) {
        return address(prefix + cache + "}:" + kind);
    }

    public Address shard(Address entry, int index) {
        int slot = shardSlot(entry, index);
        String cacheAndKey =
                entry.name().substring(prefix.length(), entry.name().length() - 1);
        return new Address(prefix + SlotTags.of(slot) + "}:" + cacheAndKey + "#" + index, slot);
    }

    /** Draws a primary first, so that each gets the same load even where the shards don't divide evenly among them. */
    public Address anyShard(Address entry, int shards) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        SlotMap slots = topology.slots();
        List<SlotMap.Group> groups = slots.groups();
        int first = random.nextInt(shards);
        if (groups.size() > 1) {
            SlotMap.Group wanted = groups.get(random.nextInt(groups.size()));
            for (int i = 0; i < shards; i++) {
                int index = (first + i) % shards;
                if (wanted.equals(slots.owner(shardSlot(entry, index)))) {
                    return shard(entry, index);
                }
            }
        }
        return shard(entry, first);
    }

    /** Reversed bits spread any number of shards evenly, without a shard's place depending on that number. */
    private int shardSlot(Address entry, int index) {
        int first = cluster ? entry.slot() : slotOf(entry.name());
        return (first + (Integer.reverse(index) >>> (Integer.SIZE - SLOT_BITS))) % SlotMap.SLOTS;
    }

    /** Outside a cluster all slots are on one server. */
    private Address address(String name) {
        return new Address(name, cluster ? slotOf(name) : 0);
    }

    private static int slotOf(String name) {
        return JedisClusterCRC16.getSlot(Bytes.of(name));
    }

    /** For each slot, the least number whose base-36 text hashes to it. */
    private static final class SlotTags {
        private static final int[] NUMBERS = new int[SlotMap.SLOTS];

        static {
            for (int number = 1, missing = NUMBERS.length; missing > 0; number++) {
                int slot = JedisClusterCRC16.getSlot(Integer.toString(number, 36));
                if (NUMBERS[slot] == 0) {
                    NUMBERS[slot] = number;
                    missing--;
                }
            }
        }

        static String of(int slot) {
            return Integer.toString(NUMBERS[slot], 36);
        }
    }
}
