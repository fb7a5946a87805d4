package io.tieredcache.cdc.mapping;

import java.util.List;
import java.util.Set;

/**
 * An SQL statement in a log, which carries no rows. It is not parsed: one that names a mapped table, in whatever role,
 * clears that table's caches.
 */
public final class Statement {
    private static final Set<String> HARMLESS = Set.of(
            "begin",
            "commit",
            "rollback",
            "savepoint",
            "release",
            "xa",
            "analyze",
            "optimize",
            "flush",
            "grant",
            "revoke");
    private static final Set<String> WRITING =
            Set.of("insert", "update", "delete", "replace", "load", "with", "select", "do", "call");

    private final String sql;
    private int position;

    private Statement(String sql) {
        this.sql = TableName.fold(sql);
    }

    public static void apply(String sql, Rules rules, Evictions evictions) {
        new Statement(sql).apply(rules, evictions);
    }

    /** Whether it changes rows, and no definitions. */
    public static boolean writesRows(String sql) {
        return WRITING.contains(new Statement(sql).verb());
    }

    private void apply(Rules rules, Evictions evictions) {
        String verb = verb();
        if (WRITING.contains(verb)) {
            // Triggers, views and functions let it change tables that it does not name.
            if (!isHousekeeping()) {
                rules.uncertain(
                        rules.all(),
                        evictions,
                        "the log holds a statement in place of its rows; set binlog_format=ROW");
            }
        } else if (!HARMLESS.contains(verb)) {
            boolean ofDatabase = (verb.equals("drop") || sql.contains("replace")) && isAboutDatabase();
            List<Rule> touched = rules.all().stream()
                    .filter(rule -> names(rule.table().table()) || (ofDatabase && mayBeIn(rule.table())))
                    .toList();
            rules.clear(touched, evictions);
        }
    }

    /** Looks past MariaDB's {@code SET STATEMENT ... FOR}. */
    private String verb() {
        String verb = word();
        if (!verb.equals("set") || !word().equals("statement")) {
            return verb;
        }
        do {
            verb = word();
        } while (!verb.isEmpty() && !verb.equals("for"));
        return word();
    }

    /** Managed services write heartbeats to the server's own tables as statements, whatever the format. */
    private boolean isHousekeeping() {
        return word().equals("into") && word().equals("mysql") && sql.startsWith(".", position);
    }

    private boolean isAboutDatabase() {
        String object = word();
        while (object.equals("or") || object.equals("replace")) {
            object = word();
        }
        return object.equals("database") || object.equals("schema");
    }

    private boolean mayBeIn(TableName table) {
        String database = table.database();
        return database == null || names(database);
    }

    private boolean names(String name) {
        // Such a name is in the client's character set, which the log's reader takes for UTF-8.
        if (name.chars().anyMatch(c -> c > Byte.MAX_VALUE) && sql.indexOf('\uFFFD') >= 0) {
            return true;
        }
        for (int at = sql.indexOf(name); at >= 0; at = sql.indexOf(name, at + 1)) {
            if (!isInWord(at - 1) && !isInWord(at + name.length())) {
                return true;
            }
        }
        return false;
    }

    /** The next word outside comments, or nothing at the end. A comment that starts with {@code !} holds code. */
    private String word() {
        while (position < sql.length() && !Character.isLetter(sql.charAt(position))) {
            if (sql.startsWith("/*m!", position)) {
                position += "/*m!".length();
            } else if (sql.startsWith("/*", position) && !sql.startsWith("/*!", position)) {
                skipPast("*/");
            } else if (sql.startsWith("--", position) || sql.startsWith("#", position)) {
                skipPast("\n");
            } else {
                position++;
            }
        }
        int start = position;
        while (isInWord(position)) {
            position++;
        }
        return sql.substring(start, position);
    }

    private void skipPast(String end) {
        int at = sql.indexOf(end, position + 1);
        position = at < 0 ? sql.length() : at + end.length();
    }

    private boolean isInWord(int at) {
        return at >= 0
                && at < sql.length()
                && (Character.isLetterOrDigit(sql.charAt(at)) || sql.charAt(at) == '_' || sql.charAt(at) == '$');
    }
}
