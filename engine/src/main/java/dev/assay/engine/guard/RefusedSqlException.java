package dev.assay.engine.guard;

/** A user's SQL is not one read-only query or one expression. The message says why. */
public final class RefusedSqlException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RefusedSqlException(String reason) {
        super("SQL refused: " + reason);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
