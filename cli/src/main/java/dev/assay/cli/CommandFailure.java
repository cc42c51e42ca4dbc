package dev.assay.cli;

/** Ends a command with a message for the user, no stack trace, and the exit code {@link Assay#ERROR}. */
public final class CommandFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CommandFailure(String message) {
        super(message);
    }

    public CommandFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
