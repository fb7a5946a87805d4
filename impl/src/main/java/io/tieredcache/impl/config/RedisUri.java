package io.tieredcache.impl.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code redis[s]://[[user]:password@]host[:port][,host[:port]...][/database]}. {@link java.net.URI} takes neither a list
 * of hosts nor a name with an underscore. No message repeats the text, which may hold a password.
 *
 * @param servers unresolved; port 0 where none was given
 */
record RedisUri(
        boolean tls,
        Credentials credentials,
        List<InetSocketAddress> servers,
        @Nullable Integer database) {
    private static final String FORM =
            "write redis://host:6379, or in full redis[s]://user:password@host:port,host:port/0";
    private static final Pattern WHOLE = Pattern.compile("(?i)(rediss?)://(?:(.*)@)?([^@]*?)(?:/(\\d*))?");
    private static final Pattern SERVER = Pattern.compile("(?:\\[([0-9a-fA-F:.]+)]|([\\w.-]+))(?::(\\d{1,5}))?");

    static RedisUri parse(String text) {
        Matcher whole = WHOLE.matcher(text);
        if (!whole.matches()) {
            throw new IllegalArgumentException("does not start with redis:// or rediss://; " + FORM);
        }
        String scheme = whole.group(1) + "://";
        String userInfo = whole.group(2);
        if (userInfo != null && userInfo.contains("://")) {
            throw new IllegalArgumentException("names a user or password more than once; " + FORM);
        }
        List<InetSocketAddress> servers = new ArrayList<>();
        for (String entry : whole.group(3).split(",", -1)) {
            String server = entry.strip();
            boolean repeatsScheme = server.regionMatches(true, 0, scheme, 0, scheme.length());
            servers.add(server(repeatsScheme ? server.substring(scheme.length()) : server));
        }
        String database = whole.group(4);
        return new RedisUri(
                scheme.equalsIgnoreCase("rediss://"),
                credentials(userInfo),
                List.copyOf(servers),
                database == null || database.isEmpty() ? null : database(database));
    }

    static Integer database(String text) {
        return Parsers.integer(0, Integer.MAX_VALUE).apply(text);
    }

    private static InetSocketAddress server(String text) {
        Matcher server = SERVER.matcher(text);
        if (!server.matches() || (server.group(3) != null && Integer.parseInt(server.group(3)) > 65535)) {
            throw new IllegalArgumentException("has a host, port or database that can't be read; " + FORM);
        }
        return InetSocketAddress.createUnresolved(
                server.group(1) != null ? server.group(1) : server.group(2),
                server.group(3) == null ? 0 : Integer.parseInt(server.group(3)));
    }

    private static Credentials credentials(@Nullable String userInfo) {
        if (userInfo == null) {
            return new Credentials(null, null);
        }
        // Like redis-cli, take text without a colon as the password.
        int colon = userInfo.indexOf(':');
        return new Credentials(
                decoded(userInfo.substring(0, Math.max(colon, 0))), decoded(userInfo.substring(colon + 1)));
    }

    @SuppressWarnings("UnusedException") // the cause quotes the password
    private static @Nullable String decoded(String text) {
        try {
            return text.isEmpty() ? null : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "has a stray % in its user or password; write it as %25, or use " + GlobalOptions.PASSWORD.name());
        }
    }
}
