package dev.assay.metadata.database;

/** What a query does about the rows that it reads. */
public enum Locking {
    NONE(""),
    /** Locks them, and waits for those that another transaction has. */
    WAIT(" FOR UPDATE"),
    /** Locks them, and leaves out those that another transaction has. */
    SKIP(" FOR UPDATE SKIP LOCKED");

    private final String clause;

    Locking(String clause) {
        this.clause = clause;
    }

    public String clause() {
        return clause;
    }
}
