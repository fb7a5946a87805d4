package io.tieredcache.it.history;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A table for each cache, shared by all nodes. */
public class Database {
    private final Map<Subject, Table> tables = new EnumMap<>(Subject.class);
    private final Consumer<Subject> onOverload;

    Database(Consumer<Subject> onOverload) {
        this.onOverload = onOverload;
        Subject.ALL.forEach(subject -> tables.put(subject, new Table(subject)));
    }

    Table table(Subject subject) {
        return tables.get(subject);
    }

    /** Updates the pair's rows in all caches that tag them. */
    List<Row> writePair(int pair) {
        return Table.late(Subject.ALL.stream()
                .filter(subject -> subject.has(Subject.Trait.TAGS))
                .flatMap(subject -> Stream.of(2 * pair, 2 * pair + 1).map(table(subject)::commit))
                .toList());
    }

    /** A node has run more loads at once than the cache allows. */
    void overloaded(Subject subject) {
        onOverload.accept(subject);
    }
}
