package io.tieredcache.impl.engine;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one transaction has yet to tell the journal, and whether it has failed to. */
final class JournalQueue {
    private final Journal journal;
    private final Queue<Consumer<Journal>> reports = new ConcurrentLinkedQueue<>();
    private volatile @Nullable RuntimeException failure;
    private volatile boolean committing;

    JournalQueue(Journal journal) {
        this.journal = journal;
    }

    void add(Consumer<Journal> report) {
        reports.add(report);
    }

    /** A failure is kept for the commit, since the writer might catch it. Once that has begun, it is thrown. */
    void drain() {
        for (Consumer<Journal> report = reports.poll(); report != null; report = reports.poll()) {
            try {
                if (failure == null) {
                    report.accept(journal);
                }
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        if (committing) {
            requireComplete();
        }
    }

    void requireComplete() {
        committing = true;
        RuntimeException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }
}
