package io.tieredcache.impl.redis;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lease on a log of changes and the position in it: the hash {@code shop:{#cdc}:<name>}. */
public final class BookmarkRecord {
    private final Redis redis;
    private final Address address;

    /** The position is empty and its age negative where there is none. */
    public record State(boolean granted, String position, long ageMillis) {}

    public BookmarkRecord(Redis redis, String name) {
        this.redis = redis;
        this.address = new KeyNames(redis, "#cdc").record(name);
    }

    /** Null if Redis can't be reached. */
    public @Nullable State claim(Duration life, String position, Duration age) {
        return redis.run(new Call<>(
                address.slot(),
                (replies, from) -> {
                    List<?> state = (List<?>) replies.get(0);
                    return new State((Long) state.get(0) == 1, Bytes.text(state.get(1)), (Long) state.get(2));
                },
                Command.script(
                        Script.BOOKMARK,
                        List.of(address.name()),
                        redis.node(),
                        life.toMillis(),
                        position,
                        age.toMillis())));
    }
}
