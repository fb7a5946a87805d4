package io.tieredcache.impl.redis;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/** The namespace's run-time switches in Redis: a hash from {@code <cache> <option>} to {@code 1:<number>:<value>}. */
public final class SwitchBoard {
    private static final Pattern FORMAT_1 = Pattern.compile("1:(\\d{1,15}):(.*)");

    private final Redis redis;
    private final Address address;

    /**
     * One setting of a switch.
     *
     * @param number the higher of two wins
     * @param value empty where the switch was reset
     */
    public record Position(long number, String value) {}

    public SwitchBoard(Redis redis) {
        this.redis = redis;
        this.address = new KeyNames(redis, "#all").record("switches");
    }

    /** Null if Redis can't be reached. */
    public @Nullable Map<String, Position> read() {
        Call<Map<String, Position>> call = new Call<>(
                address.slot(),
                (replies, from) -> {
                    List<?> pairs = (List<?>) replies.get(0);
                    Map<String, Position> positions = new HashMap<>();
                    for (int i = 0; i < pairs.size(); i += 2) {
                        Matcher parts = FORMAT_1.matcher(Bytes.text(pairs.get(i + 1)));
                        if (parts.matches()) {
                            positions.put(
                                    Bytes.text(pairs.get(i)),
                                    new Position(Long.parseLong(parts.group(1)), parts.group(2)));
                        }
                    }
                    return positions;
                },
                Command.of(Protocol.Command.HGETALL, address.name()));
        return redis.run(call.orOnWrongType(Map.of()));
    }

    public void write(String name, Position position) {
        redis.run(Call.yesOrNo(
                address,
                Command.script(
                        Script.SWITCH,
                        List.of(address.name()),
                        name,
                        "1:" + position.number() + ":" + position.value())));
    }
}
