package io.tieredcache.impl.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The Lua scripts. Each can be sent twice without harm. */
enum Script {
    ACQUIRE("calls", "envelopes"),
    STORE("calls", "envelopes"),
    RENEW,
    OPEN,
    RESERVE,
    EVICT("removal"),
    REPLACE("removal", "envelopes"),
    CONTROL("bitmaps"),
    FILTER("bitmaps"),
    SWITCH,
    BOOKMARK;

    final String source;
    final String sha;

    /** Takes the files of functions that it needs besides the common ones. */
    Script(String... functions) {
        String own = resource(name().toLowerCase(Locale.ROOT));
        int afterFlags = own.startsWith("#!") ? own.indexOf('\n') + 1 : 0;
        source = own.substring(0, afterFlags)
                + resource("common")
                + Arrays.stream(functions).map(Script::resource).collect(Collectors.joining())
                + own.substring(afterFlags);
        sha = Bytes.sha1(source.getBytes(UTF_8));
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Script.class.getResourceAsStream(name + ".lua"), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
