package io.tieredcache.it.history;

import io.tieredcache.it.support.Narayana;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The workload. To extend it, add a constant: it reports each read and write through its {@link Visit}. */
enum Operation {
    READ(9600) {
        @Override
        void run(Visit visit) {
            visit.read(() -> visit.rows().find(visit.id()));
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
    EVICT(120) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.rows().evict(visit.id(), visit::update));
        }
    },
    PUT(120) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.rows().put(visit.id(), visit::update));
        }
    },
    EVICT_ON_COMMIT(25) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.member().inTransaction(() -> visit.rows().evict(visit.id(), visit::update)));
        }
    },
    PUT_ON_COMMIT(25) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.member().inTransaction(() -> visit.rows().put(visit.id(), visit::update)));
        }
    },
    PUT_READ_AND_ROLL_BACK(9) {
        @Override
        void run(Visit visit) {
            Row own = new Row(visit.subject(), visit.id(), Row.UNCOMMITTED);
            Row seen = visit.member().inTransaction(() -> {
                visit.rows().put(visit.id(), () -> own);
                Row found = visit.findSeeing(own);
                Narayana.registry().setRollbackOnly();
                return found;
            });
            if (!seen.equals(own)) {
                visit.violation("own write unseen", "got " + seen);
            }
        }
    },
    CLEAR(1) {
        @Override
        void run(Visit visit) {
            visit.rows().clear(visit.table()::updateAll).forEach(row -> visit.wrote(this, row));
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

    abstract void run(Visit visit);
}
