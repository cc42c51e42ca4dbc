package dev.assay.engine.yaml;

import dev.assay.engine.check.Location;

/** Thrown for text that cannot be used. The message starts with the place. */
public final class InvalidInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    public InvalidInput(Problem problem) {
        super(problem.toString(), null, false, false);
        this.problem = problem;
    }

    public InvalidInput(Location location, String message) {
        this(new Problem(location, message));
    }

    public Problem problem() {
        return problem;
    }
}
