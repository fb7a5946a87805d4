package io.tieredcache.impl.redis;

import io.tieredcache.KeyHits;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.Protocol;

/** One cache's hottest keys in Redis: a line with the format, {@code 1}, then a line {@code <hits> <key>} for each. */
public final class HotList {
    private static final int MOST_CHARACTERS = 8 << 20;
    private static final Duration LIFE = Duration.ofDays(1);
    private static final String FORMAT_1 = "1\n";
    private static final Pattern LINE = Pattern.compile("(\\d{1,15}) (.*)");

    private final Redis redis;
    private final Address address;

    public HotList(Redis redis, KeyNames names) {
        this.redis = redis;
        this.address = names.record("hot");
    }

    public void write(List<KeyHits> hottestFirst) {
        StringBuilder text = new StringBuilder(FORMAT_1);
        for (KeyHits key : hottestFirst) {
            if (text.length() + key.key().length() < MOST_CHARACTERS) {
                text.append(key.hits()).append(' ').append(key.key()).append('\n');
            }
        }
        redis.run(new Call<>(
                address.slot(),
                (replies, from) -> true,
                Command.of(Protocol.Command.SET, address.name(), text, "PX", LIFE.toMillis())));
    }

    /** Empty where there is none that can be read. */
    public List<KeyHits> read(int limit) {
        String text = redis.run(new Call<>(
                address.slot(),
                (replies, from) -> Bytes.text(replies.get(0)),
                Command.of(Protocol.Command.GET, address.name())));
        if (text == null || !text.startsWith(FORMAT_1)) {
            return List.of();
        }
        return text.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .limit(limit)
                .map(line -> new KeyHits(line.group(2), Long.parseLong(line.group(1))))
                .toList();
    }
}
