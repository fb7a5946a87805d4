package io.tieredcache.it.history;

import java.util.List;
import java.util.function.Supplier;

/** One operation's node, cache and row, and its way to have what it saw checked. */
record Visit(History history, Member member, Subject subject, int id) {

    /** What a read has to give, as of just before it began. */
    record Expectation(Visit visit, Promises.Write floor, long lastSpare, long beganAt) {

        void check(Row row) {
            Row committed = visit.table().committed(visit.id);
            if (row == null ? visit.id < Table.ROWS : row.subject() != visit.subject || row.id() != visit.id) {
                visit.violation("wrong row", "got " + row);
            } else if (row != null && row.isSpare()) {
                if (row.version() >= lastSpare) {
                    visit.violation("cached fallback", "got " + row);
                }
            } else if (row != null && (committed == null || row.version() > committed.version())) {
                visit.violation("uncommitted read", "got " + row);
            } else if (floor != null && (row == null || row.version() < floor.row.version())) {
                visit.violation(
                        "stale read",
                        "began at %d ms and got %s, despite the %s; the tiers now hold %s"
                                .formatted(
                                        beganAt,
                                        row == null ? "no row" : "version " + row.version(),
                                        floor,
                                        visit.member.caches().inspect(visit.subject.cache(), visit.key())));
            }
        }
    }

    Visit to(int otherId) {
        return new Visit(history, member, subject, otherId);
    }

    Rows rows() {
        return member.rows(subject);
    }

    Table table() {
        return history.database.table(subject);
    }

    /** Makes this thread the row's tenant too. */
    int key() {
        Tenants.enter(subject, id);
        return Tenants.keyOf(subject, id);
    }

    Row write() {
        return table().write(id);
    }

    Row find() {
        return rows().find(key());
    }

    Row evict() {
        return rows().evict(key(), this::write);
    }

    Row put() {
        return rows().put(key(), this::write);
    }

    List<Row> evictPair() {
        return rows().evictPair(id / 2, () -> history.database.writePair(id / 2));
    }

    Row findSeeing(Row view) {
        return table().seeing(view, this::find);
    }

    /** Returns the newest write to this row's slot that binds the node, or null. */
    Promises.Write floorOfSlot() {
        return history.promises.floor(member, subject, id);
    }

    Expectation expect() {
        Promises.Write floor = floorOfSlot();
        return new Expectation(
                this, floor != null && floor.row.id() == id ? floor : null, table().lastSpare(), history.clock.now());
    }

    /** Checks a read against what was promised before it began. */
    void read(Supplier<Row> read) {
        expect().check(read.get());
    }

    /** To be called once the write's call, or its transaction, has returned. */
    void wrote(Operation operation, Row row) {
        history.promises.wrote(member, operation.name(), row);
    }

    void violation(String kind, String detail) {
        history.violation(kind, "node %d, %s row %d: %s".formatted(member.number, subject.cache(), id, detail));
    }
}
