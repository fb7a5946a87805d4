package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.ControlRecord;
import java.util.List;

/** The calls that take an evicted key, or a tag, out of Redis. */
interface Removals {

    default List<Call<Boolean>> entry(String text) {
        return List.of();
    }

    /** What can still be done where {@link #entry} has failed. */
    default List<Call<Boolean>> salvage(String text) {
        return List.of();
    }

    default List<Call<Boolean>> shards(String text, int from, int to) {
        return List.of();
    }

    Call<ControlRecord.State> announcement(List<String> texts, int shardsRemoved);
}
