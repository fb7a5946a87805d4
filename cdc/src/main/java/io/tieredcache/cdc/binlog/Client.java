package io.tieredcache.cdc.binlog;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.network.SSLMode;
import com.github.shyiko.mysql.binlog.network.ServerException;
import com.github.shyiko.mysql.binlog.network.protocol.ResultSetRowPacket;
import com.github.shyiko.mysql.binlog.network.protocol.command.QueryCommand;
import io.tieredcache.cdc.mapping.Warnings;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** The binlog library's client, for one connection. It does not reconnect by itself, since the lease may have moved. */
final class Client extends BinaryLogClient {
    private static final Duration HEARTBEAT = Duration.ofMillis(250);
    private static final int UNKNOWN_COLUMN = 1054;

    /** A result's columns end with this packet, and so do its rows. */
    private static final byte END_OF_PART = (byte) 0xFE;

    private static final Map<String, String> WANTED = Map.of(
            "binlog_format", "ROW",
            "binlog_row_metadata", "FULL",
            "binlog_transaction_compression", "OFF",
            "log_bin_compress", "OFF",
            "binlog_row_value_options", "");

    /** The superclass logs here, three lines for each attempt. Held, since a logger that nobody holds forgets its level. */
    private final Logger chatter = Logger.getLogger(Client.class.getName());

    private final Socket socket = new Socket();
    private final BinlogSettings settings;
    private final Warnings warnings;
    private @Nullable ServerFacts facts;

    Client(BinlogSettings settings, Warnings warnings) {
        super(settings.host(), settings.port(), settings.username(), settings.password());
        this.settings = settings;
        this.warnings = warnings;
        if (chatter.getLevel() == null) {
            chatter.setLevel(Level.WARNING);
        }
        // A server drops the older of two replicas with one id. People number theirs from 1.
        setServerId(ThreadLocalRandom.current().nextLong(1L << 30, 1L << 31));
        setKeepAlive(false);
        setHeartbeatInterval(HEARTBEAT.toMillis());
        setConnectTimeout(settings.lease().toMillis());
        setSocketFactory(() -> {
            socket.setSoTimeout(
                    (int) Math.min(Integer.MAX_VALUE, settings.lease().toMillis()));
            return socket;
        });
        SSLContext tls = settings.tls();
        if (tls != null) {
            setSSLMode(SSLMode.REQUIRED);
            setSslSocketFactory(plain -> secure(tls, plain));
        }
    }

    /** Known by the first event. */
    ServerFacts facts() {
        return requireNonNull(facts);
    }

    /** Ends {@link #connect()} in any phase, from any thread. */
    void hangUp() {
        try {
            socket.close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    @Override
    protected void setupConnection() throws IOException {
        super.setupConnection();
        checkSettings();
        Map<Integer, String> characterSets = characterSets();
        long askedAt = System.nanoTime();
        BigDecimal seconds =
                new BigDecimal(query("SELECT UNIX_TIMESTAMP(NOW(3))").get(0)[0]);
        facts = new ServerFacts(
                getMariaDB(), characterSets, seconds.movePointRight(3).longValue(), askedAt);
    }

    private void checkSettings() throws IOException {
        String names = String.join("','", WANTED.keySet());
        for (String[] row : query("SHOW GLOBAL VARIABLES WHERE Variable_name IN ('" + names + "')")) {
            String wanted = WANTED.get(row[0].toLowerCase(Locale.ROOT));
            if (wanted != null && !wanted.equalsIgnoreCase(row[1])) {
                warnings.log("The database at %s has %s=%s, so changes will clear whole caches; set %s=%s."
                        .formatted(settings, row[0], row[1], row[0], wanted.isEmpty() ? "''" : wanted));
            }
        }
    }

    /** From 10.10, MariaDB has the ids of its newer collations only in the first of these tables; others lack it there. */
    private Map<Integer, String> characterSets() throws IOException {
        // Grouped, since the library can't read a result of more than 255 packets.
        String from =
                "SELECT GROUP_CONCAT(ID), CHARACTER_SET_NAME FROM information_schema.%s WHERE ID IS NOT NULL GROUP BY 2";
        List<String[]> rows;
        try {
            rows = query(from.formatted("COLLATION_CHARACTER_SET_APPLICABILITY"));
        } catch (ServerException e) {
            if (e.getErrorCode() != UNKNOWN_COLUMN) {
                throw e;
            }
            rows = query(from.formatted("COLLATIONS"));
        }
        Map<Integer, String> byId = new HashMap<>();
        for (String[] row : rows) {
            for (String id : row[0].split(",", -1)) {
                byId.put(Integer.valueOf(id), row[1]);
            }
        }
        return byId;
    }

    private List<String[]> query(String sql) throws IOException {
        channel.write(new QueryCommand(sql));
        List<String[]> rows = new ArrayList<>();
        for (int partsEnded = 0; partsEnded < 2; ) {
            byte[] packet = channel.read();
            checkError(packet);
            if (packet[0] == END_OF_PART) {
                partsEnded++;
            } else if (partsEnded == 1) {
                rows.add(new ResultSetRowPacket(packet).getValues());
            }
        }
        return rows;
    }

    /** Checks the host as it was configured. The library's own check would take the name from a reverse look-up. */
    private SSLSocket secure(SSLContext tls, Socket plain) throws SocketException {
        try {
            SSLSocket secured =
                    (SSLSocket) tls.getSocketFactory().createSocket(plain, settings.host(), settings.port(), true);
            SSLParameters parameters = secured.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secured.setSSLParameters(parameters);
            return secured;
        } catch (IOException e) {
            throw (SocketException) new SocketException(e.getMessage()).initCause(e);
        }
    }
}
