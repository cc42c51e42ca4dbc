package dev.assay.runtime.image;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import java.sql.SQLException;
import java.util.List;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.plugin.AuthenticationPluginFactory;
import org.mariadb.jdbc.plugin.authentication.addon.ClearPasswordPluginFactory;
import org.mariadb.jdbc.plugin.authentication.standard.CachingSha2PasswordPluginFactory;
import org.mariadb.jdbc.plugin.authentication.standard.Ed25519PasswordPluginFactory;
import org.mariadb.jdbc.plugin.authentication.standard.NativePasswordPluginFactory;

/**
 * The driver finds its login methods with a service loader, which Quarkus does not register, so MySQL 8's default
 * login would fail. Registering it would pull in Kerberos and Windows libraries; this lists the password methods.
 */
@TargetClass(className = MySqlDriverPresence.LOGINS, onlyWith = MySqlDriverPresence.class)
final class MySqlLogins {
    private MySqlLogins() {}

    @Substitute
    public static AuthenticationPluginFactory get(String type, Configuration configuration) throws SQLException {
        String allowed = configuration.restrictedAuth();
        if (allowed == null || List.of(allowed.split(",")).contains(type)) {
            for (AuthenticationPluginFactory method : List.of(
                    new NativePasswordPluginFactory(),
                    new CachingSha2PasswordPluginFactory(),
                    new Ed25519PasswordPluginFactory(),
                    new ClearPasswordPluginFactory())) {
                if (method.type().equals(type)) {
                    return method;
                }
            }
        }
        throw new SQLException("A native executable cannot log in with " + type, "28000");
    }
}
