package io.tieredcache.cdc.binlog;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place between two transactions in a binlog. */
record Position(File file, long offset) {
    private static final Pattern FORMAT_1 = Pattern.compile("1 (\\d{1,10}) (\\d{1,13}) (\\d{1,18}) (.+)");

    /** Its name alone may be that of another log's file, after a failover or {@code RESET MASTER}. */
    record File(String name, long serverId, long createdAt) {}

    static @Nullable Position parse(String text) {
        Matcher parts = FORMAT_1.matcher(text);
        return parts.matches()
                ? new Position(
                        new File(parts.group(4), Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2))),
                        Long.parseLong(parts.group(3)))
                : null;
    }

    String text() {
        return "1 " + file.serverId + " " + file.createdAt + " " + offset + " " + file.name;
    }
}
