package io.tieredcache.it.history;

import io.tieredcache.TieredCaches;
import io.tieredcache.it.support.Narayana;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The workload. To extend it, add a constant: it reports each read and write through its {@link Visit}. */
enum Operation {
    READ(8400) {
        @Override
        void run(Visit visit) {
            visit.read(visit::find);
        }
    },
    READ_LATER(300) {
        @Override
        void run(Visit visit) {
            visit.read(() ->
                    visit.rows().findLater(visit.key()).toCompletableFuture().join());
        }
    },
    /** Eight rows of one tenant, and one that may not exist yet. */
    READ_BATCH(300) {
        @Override
        void run(Visit visit) {
            int absent = visit.table().nextId() / 2 * 2 + visit.id() % 2;
            Map<Integer, Visit.Expectation> expected = new LinkedHashMap<>();
            IntStream.concat(IntStream.range(0, 8).map(i -> (visit.id() + 2 * i) % Table.ROWS), IntStream.of(absent))
                    .mapToObj(visit::to)
                    .forEach(row -> expected.put(row.key(), row.expect()));
            Map<Integer, Row> rows = visit.rows().findAll(List.copyOf(expected.keySet()));
            expected.forEach((key, expectation) -> expectation.check(rows.get(key)));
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
    EVICT_LATER(25) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.rows().evictLater(visit.key(), visit::write).join());
        }
    },
    PUT_LATER(25) {
        @Override
        void run(Visit visit) {
            visit.wrote(this, visit.rows().putLater(visit.key(), visit::write).join());
        }
    },
    EVICT_TAG(8) {
        @Override
        void run(Visit visit) {
            visit.evictPair().forEach(row -> visit.wrote(this, row));
        }
    },
    EVICT_TAG_ON_COMMIT(2) {
        @Override
        void run(Visit visit) {
            visit.member().inTransaction(visit::evictPair).forEach(row -> visit.wrote(this, row));
        }
    },
    /** No switch excuses anything. */
    SWITCH(4) {
        @Override
        void run(Visit visit) {
            TieredCaches caches = visit.member().caches();
            String cache = Subject.SWITCHED.cache();
            if (Subject.ALL.indexOf(visit.subject()) % 2 == 0) {
                SWITCHES.forEach(change -> caches.reset(cache, change.getKey()));
            } else {
                Map.Entry<String, String> change = SWITCHES.get(visit.id() % SWITCHES.size());
                caches.set(cache, change.getKey(), change.getValue());
            }
        }
    },
    INSERT(40) {
        @Override
        void run(Visit visit) {
            Visit fresh = visit.to(visit.table().takeId());
            List<Operation> writes = List.of(EVICT, PUT, EVICT_ON_COMMIT, PUT_ON_COMMIT, EVICT_LATER, PUT_LATER);
            writes.get(visit.id() % writes.size()).run(fresh);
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
            if (seen == null || !(seen.equals(own) || seen.isSpare())) {
                visit.violation("own write unseen", "got " + seen);
            }
        }
    },
    /** A clear covers up lost evictions, so each cache gets them for one second in twenty. */
    CLEAR(10) {
        @Override
        void run(Visit visit) {
            if (visit.history().clock.now() / 1000 % 20 == Subject.ALL.indexOf(visit.subject())) {
                visit.rows().clear(visit.table()::writeAll).forEach(row -> visit.wrote(this, row));
            } else {
                READ.run(visit);
            }
        }
    };

    private static final List<Map.Entry<String, String>> SWITCHES = List.of(
            Map.entry("enabled", "false"),
            Map.entry("local-enabled", "false"),
            Map.entry("remote-enabled", "false"),
            Map.entry("ttl", "1s"),
            Map.entry("local-ttl", "500ms"));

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
        return this == READ || this == READ_LATER || this == READ_BATCH || this == READ_INSERTED;
    }

    abstract void run(Visit visit);
}
