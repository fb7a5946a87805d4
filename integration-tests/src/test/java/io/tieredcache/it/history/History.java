package io.tieredcache.it.history;

import io.tieredcache.CacheStatistics;
import io.tieredcache.it.support.Call;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Three nodes on one Redis deployment, their clients, and one fault after another. */
final class History implements AutoCloseable {
    private static final int CLIENTS_PER_NODE = 4;

    /** For clients to read each row, after its last write binds them and before the next fault wipes the evidence. */
    private static final long SCRUTINY_MILLIS = 400;

    final RunClock clock = new RunClock();
    final Database database =
            new Database(subject -> violation("overload", subject.cache() + " ran past max-concurrent-loads"));
    final Budget budget;
    final Promises promises;

    private final Site site;
    private final Random random;
    private final List<Member> members = new ArrayList<>();
    private final List<Client> clients = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> injected = new TreeMap<>();
    private volatile String lastFault = "none";
    private volatile boolean closed;

    History(Site site, long seed, Budget budget) {
        this.site = site;
        this.random = new Random(seed);
        this.budget = budget;
        this.promises = new Promises(clock, members);
    }

    boolean isClosed() {
        return closed;
    }

    void violation(String kind, String detail) {
        budget.violation("Violation (%s) on %s, %s. Last fault: %s".formatted(kind, site.name(), detail, lastFault));
    }

    void run() {
        for (int number = 0; number < Member.COUNT; number++) {
            members.add(new Member(number, site, database));
        }
        Call.start(this::keepTime);
        for (int i = 0; i < Member.COUNT * CLIENTS_PER_NODE; i++) {
            clients.add(new Client(this, members.get(i % Member.COUNT), random.nextLong()));
        }
        clients.forEach(Client::start);
        clock.sleep(1000);
        injectFaults();
        clients.forEach(Client::stop);
        while (!budget.isBroken() && !(clients.stream().allMatch(Client::hasStopped) && promises.bindAllNodes())) {
            clock.sleep(10);
        }
        if (!budget.isBroken()) {
            Call.start(this::checkConvergence).result();
        }
    }

    List<CacheStatistics> statistics() {
        return members.stream().flatMap(Member::statistics).toList();
    }

    Map<String, Integer> faultsInjected() {
        return injected;
    }

    @Override
    public void close() {
        clients.forEach(Client::stop);
        closed = true;
        members.forEach(Member::close);
    }

    private Void keepTime() {
        while (!closed) {
            clock.tick();
            try {
                promises.advance();
                clients.forEach(Client::checkForHang);
            } catch (RuntimeException e) {
                if (!closed) {
                    violation("error", "the bounds could not be worked out: " + e);
                }
            }
        }
        return null;
    }

    /** The first round is in the site's order, so that a short run meets the faults that matter most. */
    private void injectFaults() {
        List<Fault> deck = new ArrayList<>(site.faults());
        deck.add(
                2,
                new Fault(
                        "node restart",
                        Fault.Excuse.NONE,
                        turn -> members.get(turn.victim()).restart()));
        for (int dealt = 0; budget.takeFault(); dealt++) {
            if (dealt > 0 && dealt % deck.size() == 0) {
                Collections.shuffle(deck, random);
            }
            inject(deck.get(dealt % deck.size()));
        }
    }

    private void inject(Fault fault) {
        int victim = random.nextInt(Member.COUNT);
        String description = "%s (victim %d) from %d ms".formatted(fault.name(), victim, clock.now());
        lastFault = description;
        injected.merge(fault.name(), 1, Integer::sum);
        promises.faultBegins(fault.excuse(), victim);
        fault.action().accept(new Fault.Turn(victim, new Random(random.nextLong()), clock));
        long recovery = promises.faultEnded(fault.excuse(), victim);
        lastFault = description + " to " + clock.now() + " ms";
        System.out.println(site.name() + ": " + lastFault + "; " + budget.spent());
        clock.sleep(recovery + SCRUTINY_MILLIS);
    }

    /** Every write binds every node by now, so each read has to give the committed row. */
    private Void checkConvergence() {
        for (Member member : members) {
            for (Subject subject : Subject.ALL) {
                for (int id = 0; id < Table.ROWS; id++) {
                    Operation.READ.run(new Visit(this, member, subject, id));
                    Operation.READ_INSERTED.run(new Visit(this, member, subject, id));
                }
                if (!member.queuesNoEvictions(subject)) {
                    violation(
                            "no convergence",
                            "node " + member.number + " still queues evictions of " + subject.cache());
                }
            }
        }
        return null;
    }
}
