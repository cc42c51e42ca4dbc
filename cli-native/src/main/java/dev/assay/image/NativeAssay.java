package dev.assay.image;

import dev.assay.cli.Assay;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs the command without starting Quarkus, which would only add to a short scan's time. */
@QuarkusMain
public final class NativeAssay {
    private NativeAssay() {}

    public static void main(String[] arguments) {
        // Quarkus's log handler holds the libraries' records back until a start that never comes.
        Logger.getLogger("").setLevel(Level.OFF);
        Assay.main(arguments);
    }
}
