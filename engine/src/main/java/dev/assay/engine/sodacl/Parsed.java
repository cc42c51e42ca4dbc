package dev.assay.engine.sodacl;

import dev.assay.engine.check.Suite;
import dev.assay.engine.yaml.Problem;
import java.util.List;

/**
 * The outcome of parsing. Each part with an error is left out of the suite, and spoils no other.
 *
 * @param warnings parts that have no effect, or may not have the one that was meant
 */
public record Parsed(Suite suite, List<Problem> errors, List<Problem> warnings) {
    public Parsed {
        errors = List.copyOf(errors);
        warnings = List.copyOf(warnings);
    }
}
