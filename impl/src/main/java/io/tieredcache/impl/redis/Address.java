package io.tieredcache.impl.redis;

/**
 * Where an entry or one of its shards lives. The keys that go with it differ by a suffix outside the hash tag, and so
 * share its slot.
 */
public record Address(String name, int slot) {

    String backup() {
        return name + "_backup";
    }

    String lease() {
        return name + "_lease";
    }

    String marker() {
        return name + "_evicted";
    }

    String putToken() {
        return name + "_put";
    }
}
