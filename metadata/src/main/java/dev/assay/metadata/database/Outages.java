package dev.assay.metadata.database;

import io.vertx.core.VertxException;
import io.vertx.sqlclient.ClosedConnectionException;
import io.vertx.sqlclient.DatabaseException;
import java.io.IOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Set;

/** Tells a metadata database that cannot be reached from a statement that is wrong. */
public final class Outages {
    // Too many connections, shutdown in progress, connection killed.
    private static final Set<Integer> SERVER_CODES = Set.of(1040, 1053, 1927);

    private Outages() {}

    public static boolean isOutage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SocketException
                    || cause instanceof UnknownHostException
                    || cause instanceof ClosedChannelException
                    || cause instanceof ClosedConnectionException
                    || (cause instanceof DatabaseException refusal && SERVER_CODES.contains(refusal.getErrorCode()))
                    || (cause instanceof SQLException wrapped && SERVER_CODES.contains(wrapped.getErrorCode()))
                    || isLostConnection(cause)
                    // A rollback that fails too is reported beside the first failure.
                    || Arrays.stream(cause.getSuppressed()).anyMatch(Outages::isOutage)) {
                return true;
            }
        }
        return false;
    }

    // The driver has no class for these.
    private static boolean isLostConnection(Throwable failure) {
        return (failure instanceof IOException
                        || failure instanceof VertxException
                        || failure instanceof io.vertx.core.impl.NoStackTraceThrowable)
                && String.valueOf(failure.getMessage())
                        .matches("(?s)Timeout.*|Connection (reset|is not active|closed).*|Broken pipe.*");
    }
}
