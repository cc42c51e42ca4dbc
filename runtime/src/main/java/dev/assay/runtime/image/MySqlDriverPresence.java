package dev.assay.runtime.image;

import java.util.function.BooleanSupplier;

/** Whether the image has the driver. The BFF's does not. */
final class MySqlDriverPresence implements BooleanSupplier {
    static final String LOGINS = "org.mariadb.jdbc.plugin.authentication.AuthenticationPluginLoader";

    @Override
    public boolean getAsBoolean() {
        return MySqlDriverPresence.class.getResource("/" + LOGINS.replace('.', '/') + ".class") != null;
    }
}
