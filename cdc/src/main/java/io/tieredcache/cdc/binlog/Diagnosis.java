package io.tieredcache.cdc.binlog;

import com.github.shyiko.mysql.binlog.network.AuthenticationException;
import com.github.shyiko.mysql.binlog.network.ServerException;
import javax.net.ssl.SSLException;

/** Says why reading has failed, and what to change. */
final class Diagnosis {
    private static final int ACCESS_DENIED = 1045;
    private static final int PRIVILEGE_MISSING = 1227;
    private static final int LOG_UNREADABLE = 1236;

    private Diagnosis() {}

    static boolean isLostPosition(Throwable failure) {
        return failure instanceof LostPositionException
                || (failure instanceof ServerException server && server.getErrorCode() == LOG_UNREADABLE);
    }

    static String of(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String cause = root instanceof ServerException ? String.valueOf(root.getMessage()) : root.toString();
        if (failure instanceof AuthenticationException) {
            return cause + "; check tieredcache.cdc.binlog.username, its password and tls.enabled";
        }
        if (failure instanceof ServerException server
                && (server.getErrorCode() == PRIVILEGE_MISSING || server.getErrorCode() == ACCESS_DENIED)) {
            return cause + "; run GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* for the user";
        }
        if (failure instanceof SSLException) {
            return cause + "; check tieredcache.cdc.binlog.tls.trust-store, and that the certificate names the host";
        }
        return cause.contains("Failed to determine binlog")
                ? "the server keeps no binlog; start it with log_bin"
                : cause;
    }
}
