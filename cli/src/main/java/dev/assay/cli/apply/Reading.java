package dev.assay.cli.apply;

import dev.assay.engine.check.Location;
import dev.assay.v1.SecretName;
import java.util.List;
import java.util.Map;

/** What the sections of one file share while it is read. They add to {@code places} and {@code unsetSecrets}. */
record Reading(Map<String, String> environment, Places places, boolean exactNames, List<UnsetSecret> unsetSecrets) {
    /** A secret that must be stored already, since its variable has no value. */
    record UnsetSecret(SecretName secret, String variable, Location location) {
        String describe() {
            return "%s: set %s to the %s of the %s %s"
                    .formatted(
                            location,
                            variable,
                            secret.getField(),
                            secret.getKind().replace('_', ' '),
                            secret.getName());
        }
    }

    Reading withExactNames(boolean exact) {
        return new Reading(environment, places, exact, unsetSecrets);
    }
}
