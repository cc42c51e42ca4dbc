package dev.assay.engine.source;

import java.math.BigDecimal;
import java.time.Duration;

/** A source could not answer. The message is fit to show to a user, and holds no secret. */
public final class SourceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Whose fault it was, which decides what happens next. */
    public enum Kind {
        /** The user's: the server refused this statement. Others may still run. */
        QUERY,
        /** The user's: a wrong password, an unknown database, a certificate that does not verify. */
        SETTINGS,
        /** The statement ran past the source's time-out. */
        TIMEOUT,
        /** The server is away, full or restarting. A later try may work. */
        UNREACHABLE,
        CANCELED,
        /** A fault in Assay or in a driver. */
        INTERNAL
    }

    static final String LOGIN_REFUSED = " refused the login of user ";

    private final Kind kind;
    private final String messageWithoutValues;
    private final boolean outOfResources;

    public SourceException(Kind kind, String message) {
        this(kind, message, message, false);
    }

    SourceException(Kind kind, String message, String messageWithoutValues, boolean outOfResources) {
        super(message);
        this.kind = kind;
        this.messageWithoutValues = messageWithoutValues;
        this.outOfResources = outOfResources;
    }

    /** Whether a part or another form of the statement is worth a try. On a server out of disk or memory, none is. */
    public boolean isNarrowable() {
        return kind == Kind.QUERY && !outOfResources;
    }

    /** The same failure, less any value of a row that the server quoted. */
    public SourceException withoutValues() {
        return messageWithoutValues.equals(getMessage())
                ? this
                : new SourceException(kind, messageWithoutValues, messageWithoutValues, outOfResources);
    }

    public Kind kind() {
        return kind;
    }

    public boolean isRetryable() {
        return kind == Kind.UNREACHABLE;
    }

    /** Whether the setting at fault is the user or the password. */
    public boolean isLoginRefused() {
        return kind == Kind.SETTINGS && getMessage().contains(LOGIN_REFUSED);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    static SourceException canceled() {
        return new SourceException(Kind.CANCELED, "Canceled");
    }

    static SourceException timedOut(Duration limit) {
        String seconds =
                BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
        return new SourceException(Kind.TIMEOUT, "The query ran past the source's time-out of " + seconds + " s");
    }
}
