package dev.assay.engine.scan;

import dev.assay.engine.guard.RefusedSqlException;
import dev.assay.engine.source.SourceException;

/** Makes the failures that are a check's own. */
final class BrokenCheck {
    private BrokenCheck() {}

    static SourceException because(String reason) {
        return new SourceException(SourceException.Kind.QUERY, reason);
    }

    /** Any exception as one check's failure, so that it spoils no other. */
    static SourceException from(RuntimeException exception) {
        if (exception instanceof SourceException known) {
            return known;
        }
        if (exception instanceof RefusedSqlException refused) {
            return because(refused.getMessage());
        }
        System.getLogger(Scan.class.getName()).log(System.Logger.Level.ERROR, "A check failed unexpectedly", exception);
        return new SourceException(SourceException.Kind.INTERNAL, "Internal error: " + exception);
    }
}
