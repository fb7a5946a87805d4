package io.tieredcache.impl.redis;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/**
 * One cache's Bloom filter in Redis: a string of a 64-byte header, {@code 1:<id>:<seal>:<bits>:<hashes>:<time>:}, and
 * the body. Every announced eviction sets its key's bits in it, and in the filter that is being built.
 */
public final class SharedFilter {
    private static final int HEADER = 64;
    private static final int CHUNK = 256 << 10;
    private static final int MOST_BYTES = 512 << 20;
    private static final long BUILD_LEASE_MILLIS = 10_000;
    private static final Pattern FORMAT_1 =
            Pattern.compile("1:([0-9a-f]{16}):([0-9a-f]{16}):(\\d{10}):(\\d{2}):(\\d{13}):");

    private final Redis redis;
    private final List<String> keys;
    private final Address filter;

    /**
     * What Redis holds.
     *
     * @param seal binds it to a release's keys, and to the cache's generation when the build began
     * @param bodyBytes the bits, and what the builder put after them
     */
    public record Header(String id, long seal, long bits, int hashes, long ageMillis, int bodyBytes) {}

    public SharedFilter(Redis redis, KeyNames names) {
        this.redis = redis;
        this.keys = keys(names);
        this.filter = names.record("filter");
    }

    /** The control record, the filter and the one being built. */
    static List<String> keys(KeyNames names) {
        return List.of(
                names.record("control").name(),
                names.record("filter").name(),
                names.record("filter_next").name());
    }

    /** Null if Redis can't be reached. */
    @SuppressWarnings("NullableOptional")
    public @Nullable Optional<Header> header() {
        Call<Optional<Header>> call = new Call<>(
                filter.slot(),
                (replies, from) -> {
                    Matcher parts = FORMAT_1.matcher(Bytes.text(replies.get(0)));
                    long length = (Long) replies.get(1);
                    return parts.matches() && length > HEADER && length <= MOST_BYTES
                            ? Optional.of(new Header(
                                    parts.group(1),
                                    HexFormat.fromHexDigitsToLong(parts.group(2)),
                                    Long.parseLong(parts.group(3)),
                                    Integer.parseInt(parts.group(4)),
                                    from.now() - Long.parseLong(parts.group(5)),
                                    (int) length - HEADER))
                            : Optional.empty();
                },
                range(0, HEADER),
                Command.of(Protocol.Command.STRLEN, filter.name()));
        return redis.run(call.orOnWrongType(Optional.empty()));
    }

    /** Returns the body, in pieces that hold no other caller up; null if the filter was replaced meanwhile. */
    public byte @Nullable [] download(Header header) {
        byte[] body = new byte[header.bodyBytes()];
        for (int at = 0; at < body.length; at += CHUNK) {
            int length = Math.min(CHUNK, body.length - at);
            byte[] piece = redis.run(new Call<>(
                    filter.slot(),
                    (replies, from) -> Bytes.text(replies.get(1)).startsWith("1:" + header.id())
                            ? (byte[]) replies.get(0)
                            : new byte[0],
                    range(HEADER + at, length),
                    range(0, HEADER)));
            if (piece == null || piece.length != length) {
                return null;
            }
            System.arraycopy(piece, 0, body, at, length);
        }
        return body;
    }

    /**
     * Takes the right to build, or returns null.
     *
     * @param replaces the id of the filter in Redis, or empty; null to overtake whatever others do
     */
    public @Nullable Build begin(long seal, long bits, int hashes, @Nullable String replaces) {
        Build build = new Build();
        return build.step("begin", BUILD_LEASE_MILLIS, Bytes.hex(seal), bits, hashes, replaces == null ? "*" : replaces)
                ? build
                : null;
    }

    private Command range(int offset, int length) {
        return Command.of(Protocol.Command.GETRANGE, filter.name(), offset, offset + length - 1);
    }

    /** One node's build. It lapses unless it is renewed. */
    public final class Build {
        private final String id = Bytes.hex(redis.newId());
        private final String upload = filter.name() + "_" + id;

        public void renew() {
            step("renew", BUILD_LEASE_MILLIS);
        }

        public void abandon() {
            step("abandon", 0);
        }

        /** Makes the body, with the keys evicted since the build began, the filter. */
        public boolean finish(byte[] body, long lifeMillis) {
            // Appended, so that a piece that is lost or sent twice shows in the length.
            boolean sent = append(new byte[HEADER]);
            for (int at = 0; sent && at < body.length; at += CHUNK) {
                sent = append(Arrays.copyOfRange(body, at, Math.min(body.length, at + CHUNK)));
            }
            return step("finish", lifeMillis, HEADER + body.length);
        }

        private boolean append(byte[] piece) {
            return redis.run(new Call<>(
                            filter.slot(),
                            (replies, from) -> true,
                            Command.of(Protocol.Command.APPEND, upload, piece),
                            Command.of(Protocol.Command.PEXPIRE, upload, BUILD_LEASE_MILLIS)))
                    != null;
        }

        private boolean step(String action, Object... more) {
            Object[] arguments = new Object[2 + more.length];
            arguments[0] = action;
            arguments[1] = id;
            System.arraycopy(more, 0, arguments, 2, more.length);
            List<String> touched = List.of(keys.get(0), keys.get(1), keys.get(2), upload);
            return Boolean.TRUE.equals(
                    redis.run(Call.yesOrNo(filter, Command.script(Script.FILTER, touched, arguments))));
        }
    }
}
