package dev.assay.master.access;

import dev.assay.metadata.secret.KeyRotation;
import dev.assay.metadata.secret.Secrets;
import io.quarkus.logging.Log;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;

/** A master that knows old encryption keys moves every secret to the current one before it serves. */
@ApplicationScoped
class OldKeys {
    void retire(@Observes StartupEvent event, Secrets secrets, KeyRotation rotation) {
        if (!secrets.hasOldKeys()) {
            return;
        }
        KeyRotation.Outcome outcome = rotation.runOnce().await().indefinitely();
        if (outcome.unreadable() == 0) {
            Log.infof(
                    "Moved %d secrets to the current encryption key; none is left under an old one",
                    outcome.resealed());
        } else {
            Log.errorf(
                    "%d secrets open with no known key. Add theirs to ASSAY_OLD_ENCRYPTION_KEYS, or enter them again",
                    outcome.unreadable());
        }
    }
}
