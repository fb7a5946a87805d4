package io.tieredcache.it.history;

import io.tieredcache.it.support.Narayana;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The workload. To extend it, add a constant: it reports each read and write through its {@link Visit}. */
enum Operation {
    READ(9000) {
        @Override
        void run(Visit visit) {
            visit.read(visit::find);
        }
    },
    /** Its caller may see the snapshot, so its floor is that of the transaction's beginning. No other caller may. */
    READ_FROM_SNAPSHOT(100) {
        @Override
        void run(Visit visit) {
            visit.read(() -> visit.member()
                    .inTransaction(() -> visit.findSeeing(visit.table().committed(visit.id()))));
        }
    },
    /** Has the absence cached, or races with the insert. */
    READ_NEXT_INSERT(100) {
        @Override
        void run(Visit visit) {
            READ.run(visit.to(visit.table().nextId() - visit.id() % 2));
        }
    },
    READ_INSERTED(500) {
        @Override
        void run(Visit visit) {
            Promises.Write insert = visit.to(Table.ROWS + visit.id()).floorOfSlot();
            READ.run(insert == null ? visit : visit.to(insert.row.id()));
        }
    },
    EVICT(120) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.evict());
        }
    },
    PUT(120) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.put());
        }
    },
    EVICT_ON_COMMIT(25) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.member().inTransaction(visit::evict));
        }
    },
    PUT_ON_COMMIT(25) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.member().inTransaction(visit::put));
        }
    },
    INSERT(20) {
        @Override
        void run(Visit visit) {
            Visit fresh = visit.to(visit.table().takeId());
            List.of(EVICT, PUT, EVICT_ON_COMMIT, PUT_ON_COMMIT)
                    .get(visit.id() % 4)
                    .run(fresh);
        }
    },
    PUT_READ_AND_ROLL_BACK(9) {
        @Override
        void run(Visit visit) {
            Row own = new Row(visit.subject(), visit.id(), Row.UNCOMMITTED);
            Row seen = visit.member().inTransaction(() -> {
                visit.rows().put(visit.key(), () -> own);
                Row found = visit.findSeeing(own);
                Narayana.registry().setRollbackOnly();
                return found;
            });
            if (!own.equals(seen)) {
                visit.violation("own write unseen", "got " + seen);
            }
        }
    },
    /** A clear covers up lost evictions, so each cache gets them for one second in twenty. */
    CLEAR(10) {
        @Override
        void run(Visit visit) {
            if (visit.history().clock.now() / 1000 % 20 == visit.subject().ordinal()) {
                visit.rows().clear(visit.table()::writeAll).forEach(row -> visit.wrote(this, row));
            } else {
                READ.run(visit);
            }
        }
    };

    private static final List<Operation> LOTS = Stream.of(values())
            .flatMap(operation -> Collections.nCopies(operation.weight, operation).stream())
            .toList();

    private final int weight;

    Operation(int weight) {
        this.weight = weight;
    }

    static Operation draw(Random random) {
        return LOTS.get(random.nextInt(LOTS.size()));
    }

    /** Whether it goes to all rows, not just to those that are being written. */
    boolean roams() {
        return this == READ || this == READ_INSERTED;
    }

    abstract void run(Visit visit);
}
