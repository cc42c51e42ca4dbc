package dev.assay.engine.source;

import dev.assay.engine.source.SourceException.Kind;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sorts Trino's failures by their codes, whose ranges say whose fault each is. */
final class TrinoFailures {
    private static final int FIRST_RESOURCE_CODE = 0x2_0000;
    private static final int LAST_RESOURCE_CODE = 0x2_00FF;
    private static final int FIRST_CONNECTOR_CODE = 0x100_0000;
    private static final int PERMISSION_DENIED = 4;
    private static final int EXCEEDED_TIME_LIMIT = 131_075;
    // A query or its transaction was dropped, a node is away, starting or stopping, or the cluster is full for now.
    private static final Set<Integer> PASSING = Set.of(
            2, 3, 20, 38, 125, 65_537, 65_539, 65_540, 65_541, 65_542, 65_544, 65_545, 65_548, 65_553, 65_558, 65_563,
            65_565, 131_074, 131_076, 131_080);
    private static final Pattern FROM_SERVER = Pattern.compile("(?s)Query failed \\(#[^)]*\\): (.*)");
    private static final Pattern IN_STATEMENT = Pattern.compile("line \\d+:\\d+: ");
    private static final Pattern HTTP_STATUS = Pattern.compile("statusCode=(\\d{3})");

    private final SourceSettings settings;
    private final Failures failures;

    TrinoFailures(SourceSettings settings) {
        this.settings = settings;
        this.failures = new Failures(settings);
    }

    SourceException explain(SQLException failure) {
        Matcher server = FROM_SERVER.matcher(String.valueOf(failure.getMessage()));
        return server.matches() ? ofQuery(failure, server.group(1)) : ofRequest(failure);
    }

    private SourceException ofQuery(SQLException failure, String detail) {
        int code = failure.getErrorCode();
        Matcher place = IN_STATEMENT.matcher(detail);
        if (code == EXCEEDED_TIME_LIMIT) {
            return SourceException.timedOut(settings.queryTimeout());
        } else if (PASSING.contains(code)) {
            return failures.of(Kind.UNREACHABLE, settings.address() + " could not finish the query: " + detail);
        } else if (code >= FIRST_CONNECTOR_CODE) {
            return failures.of(Kind.UNREACHABLE, "Trino could not read the table's storage: " + detail);
        } else if (code >= FIRST_RESOURCE_CODE && code <= LAST_RESOURCE_CODE) {
            return failures.outOfResources(detail);
        } else if (place.lookingAt()) {
            // The place is in the fused statement, which the user did not write.
            return failures.of(Kind.QUERY, detail.substring(place.end()));
        }
        // A failure on a row may give the row's value anywhere in its text, and without quotes.
        return code == PERMISSION_DENIED
                ? failures.of(Kind.QUERY, detail)
                : failures.badValue(detail, "Trino failed with error code " + code + " (value hidden)");
    }

    private SourceException ofRequest(SQLException failure) {
        String detail = String.valueOf(failure.getMessage());
        Matcher status = HTTP_STATUS.matcher(detail);
        String code = status.find() ? status.group(1) : "";
        if (detail.contains("Authentication failed") || code.equals("401") || code.equals("403")) {
            return failures.loginRefused(code.isEmpty() ? "HTTP 401" : "HTTP " + code);
        } else if (code.startsWith("5") || code.equals("429") || code.equals("410")) {
            return failures.connection(failure, "it answered HTTP " + code);
        } else if (!code.isEmpty()) {
            // The driver's text holds the whole reply, which from another kind of server is not the user's to read.
            return failures.of(
                    Kind.SETTINGS, "%s answered HTTP %s, and not as Trino does".formatted(settings.address(), code));
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException) {
                return failures.connection(failure, String.valueOf(cause.getMessage()));
            }
        }
        return detail.startsWith("Error fetching") || detail.startsWith("Error executing query: Error")
                ? failures.connection(failure, "it stopped answering")
                : failures.of(Kind.INTERNAL, detail);
    }
}
