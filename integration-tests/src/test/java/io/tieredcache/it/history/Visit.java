package io.tieredcache.it.history;

import java.util.function.Supplier;

/** One operation's node, cache and row, and its way to have what it saw checked. */
record Visit(History history, Member member, Subject subject, int id) {

    Rows rows() {
        return member.rows(subject);
    }

    Table table() {
        return history.table(subject);
    }

    Row update() {
        return table().update(id);
    }

    Row findSeeing(Row view) {
        return table().seeing(view, () -> rows().find(id));
    }

    /** Checks a read against what was promised before it began. */
    void read(Supplier<Row> read) {
        Promises.Write floor = history.promises.floor(member, subject, id);
        long beganAt = history.clock.now();
        Row row = read.get();
        if (row == null || row.subject() != subject || row.id() != id) {
            violation("wrong row", "got " + row);
        } else if (row.version() > table().committed(id).version()) {
            violation("uncommitted read", "got " + row);
        } else if (floor != null && row.version() < floor.row.version()) {
            violation(
                    "stale read",
                    "began at %d ms and got version %d, despite the %s".formatted(beganAt, row.version(), floor));
        }
    }

    /** To be called once the write's call, or its transaction, has returned. */
    void wrote(Operation operation, Row row) {
        history.promises.wrote(member, operation.name(), row);
    }

    void violation(String kind, String detail) {
        history.violation(kind, "node %d, %s row %d: %s".formatted(member.number, subject.cache(), id, detail));
    }
}
