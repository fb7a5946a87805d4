package io.tieredcache.cdc.binlog;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.MariadbGtidEventData;
import com.github.shyiko.mysql.binlog.event.QueryEventData;
import com.github.shyiko.mysql.binlog.event.RotateEventData;
import com.github.shyiko.mysql.binlog.event.XAPrepareEventData;
import io.tieredcache.cdc.binlog.Decoder.Undecoded;
import io.tieredcache.cdc.mapping.Evictions;
import io.tieredcache.cdc.mapping.Rules;
import io.tieredcache.cdc.mapping.Statement;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows one connection's events. A position goes to the backlog only after the evictions of everything ahead of it, and
 * only where reading can begin again.
 */
final class EventStream {
    private static final Pattern XA = Pattern.compile("XA (START|END|COMMIT|ROLLBACK) (\\S+).*");
    private static final int IGNORABLE_EVENT = 0x80;
    private static final int MARIADB_PREPARED_XA = 0x40;

    private final Rules rules;
    private final Backlog backlog;
    private final RowEvents rows;
    private final PreparedTransactions prepared = new PreparedTransactions();
    private final @Nullable Position from;
    private Evictions evictions = new Evictions();
    private @Nullable RotateEventData nextFile;
    private @Nullable Position reached;
    private boolean inXa;
    private String xaId = "";

    /** Takes null where it begins at the log's end. */
    EventStream(@Nullable Position from, Rules rules, Backlog backlog) {
        this.from = from;
        this.rules = rules;
        this.backlog = backlog;
        this.rows = new RowEvents(rules);
    }

    void accept(Event event, ServerFacts server) throws IOException, InterruptedException {
        EventHeaderV4 header = event.getHeader();
        switch (header.getEventType()) {
            case ROTATE -> nextFile = event.getData();
            case FORMAT_DESCRIPTION -> beginFile(header, server);
            case HEARTBEAT, HEARTBEAT_V2 -> {
                if (reached != null) {
                    backlog.reach(reached, System.nanoTime());
                }
            }
            case MARIADB_GTID -> inXa = (event.<MariadbGtidEventData>getData().getFlags() & MARIADB_PREPARED_XA) != 0;
            case TABLE_MAP -> rows.tableMap(event.getData(), server);
            case QUERY -> query(event.<QueryEventData>getData().getSql(), header, server);
            case XID -> commit(header, server);
            case XA_PREPARE -> {
                if (inXa && !event.<XAPrepareEventData>getData().isOnePhase()) {
                    prepared.add(xaId, evictions);
                    evictions = new Evictions();
                }
                commit(header, server);
            }
            case TRANSACTION_PAYLOAD -> {
                unreadable("the transaction is compressed; set binlog_transaction_compression=OFF");
                commit(header, server);
            }
            case EXECUTE_LOAD_QUERY ->
                unreadable("the log holds LOAD DATA in place of its rows; set binlog_format=ROW");
            case INCIDENT -> unreadable("the server reports that its log lacks some changes");
            case UNKNOWN -> {
                if ((header.getFlags() & IGNORABLE_EVENT) == 0) {
                    unreadable("the log has an event of an unknown type; on MariaDB, set log_bin_compress=OFF");
                }
            }
            default -> {
                if (event.getData() instanceof Undecoded body) {
                    rows.rows(header.getEventType(), body, evictions);
                }
            }
        }
        if (!inXa && evictions.weight() >= Backlog.FULL) {
            handOver();
        }
    }

    private void beginFile(EventHeaderV4 header, ServerFacts server) throws InterruptedException {
        RotateEventData start = requireNonNull(nextFile);
        Position.File file = new Position.File(start.getBinlogFilename(), header.getServerId(), header.getTimestamp());
        long asOf = server.momentOf(header.getTimestamp());
        if (reached == null && from == null) {
            // Only now: whatever is written after this clear is in the stream.
            rules.clear(rules.all(), evictions);
            asOf = server.clockReadAt();
        } else if (reached == null && !file.equals(requireNonNull(from).file())) {
            throw new LostPositionException(file.name() + " is no longer the file that it was");
        }
        reach(new Position(file, start.getBinlogPosition()), asOf);
    }

    private void query(String sql, EventHeaderV4 header, ServerFacts server) throws InterruptedException {
        Matcher xa = XA.matcher(sql);
        if (!xa.matches()) {
            Statement.apply(sql, rules, evictions);
            if (!inXa) {
                commit(header, server);
            }
            return;
        }
        switch (xa.group(1)) {
            case "START" -> inXa = true;
            case "END" -> xaId = xa.group(2);
            default -> {
                Evictions held = prepared.remove(xa.group(2));
                if (xa.group(1).equals("COMMIT") && held != null) {
                    evictions.addAll(held);
                } else if (xa.group(1).equals("COMMIT")) {
                    unreadable("an XA transaction has committed whose rows this reader no longer has, or never saw");
                }
                commit(header, server);
            }
        }
    }

    /** Also for a statement inside a transaction: each statement's rows come with their own table maps. */
    private void commit(EventHeaderV4 header, ServerFacts server) throws InterruptedException {
        inXa = false;
        rows.endOfTransaction();
        Position last = requireNonNull(reached);
        // The offset has 32 bits, and MariaDB leaves it 0 inside a transaction.
        reach(
                header.getNextPosition() > last.offset() ? new Position(last.file(), header.getNextPosition()) : last,
                server.momentOf(header.getTimestamp()));
    }

    private void reach(Position position, long asOf) throws InterruptedException {
        handOver();
        reached = position;
        backlog.reach(position, asOf);
    }

    private void handOver() throws InterruptedException {
        if (evictions.weight() > 0) {
            backlog.add(evictions);
            evictions = new Evictions();
        }
    }

    private void unreadable(String reason) {
        rules.uncertain(rules.all(), evictions, reason);
    }
}
