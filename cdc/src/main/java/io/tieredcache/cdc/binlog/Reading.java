package io.tieredcache.cdc.binlog;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.Event;
import java.io.EOFException;
import java.io.IOException;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** One connection and its thread. It ends at the first failure, where the library would skip the event and go on. */
final class Reading implements AutoCloseable {
    private static final long LONGEST_STOP_MILLIS = 5_000;

    private final Client client;
    private final EventStream events;
    private final Backlog backlog;
    private final Thread thread;
    private volatile @Nullable Throwable failure;

    Reading(Client client, @Nullable Position from, EventStream events, Backlog backlog, ThreadFactory threads) {
        this.client = client;
        this.events = events;
        this.backlog = backlog;
        if (from != null) {
            client.setBinlogFilename(from.file().name());
            client.setBinlogPosition(from.offset());
        }
        client.setThreadFactory(threads);
        client.setEventDeserializer(Decoder.ofStream());
        client.registerEventListener(this::accept);
        client.registerLifecycleListener(new BinaryLogClient.AbstractLifecycleListener() {
            @Override
            public void onCommunicationFailure(BinaryLogClient same, Exception e) {
                fail(e);
            }

            @Override
            public void onEventDeserializationFailure(BinaryLogClient same, Exception e) {
                fail(e);
            }
        });
        thread = threads.newThread(this::run);
        thread.start();
    }

    /** Why the backlog has ended. */
    Throwable failure() {
        Throwable known = failure;
        return known != null ? known : new EOFException("the server closed the connection");
    }

    @Override
    public void close() {
        client.hangUp();
        thread.interrupt();
        boolean interrupted = Thread.interrupted();
        try {
            thread.join(LONGEST_STOP_MILLIS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            client.connect();
        } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
            fail(e);
        } finally {
            client.hangUp();
            backlog.end();
        }
    }

    private void accept(Event event) {
        try {
            if (failure == null) {
                events.accept(event, client.facts());
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            fail(e);
        }
    }

    private void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        client.hangUp();
    }
}
