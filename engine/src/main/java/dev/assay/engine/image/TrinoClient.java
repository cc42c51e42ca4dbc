package dev.assay.engine.image;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import io.trino.jdbc.$internal.okhttp3.OkHttpClient;
import java.net.URI;
import java.util.Optional;

/** Cuts from Trino's driver the logins that Assay never uses, which would pull in AWT and Kerberos. */
@SuppressWarnings("DoNotCallSuggester") // The driver calls these, not our code.
final class TrinoClient {
    private static final String CLIENT = "io.trino.jdbc.$internal.client.";

    private TrinoClient() {}

    @TargetClass(
            className = CLIENT + "auth.external.DesktopBrowserRedirectHandler",
            onlyWith = TrinoDriverPresence.class)
    static final class Browser {
        @Substitute
        public void redirectTo(URI address) {
            throw new UnsupportedOperationException("Assay cannot log in through a browser");
        }
    }

    @TargetClass(className = CLIENT + "OkHttpUtil", onlyWith = TrinoDriverPresence.class)
    static final class Kerberos {
        private Kerberos() {}

        @Substitute
        public static void setupKerberos(
                OkHttpClient.Builder client,
                String principalPattern,
                String service,
                boolean canonicalHost,
                Optional<?> principal,
                Optional<?> settings,
                Optional<?> keytab,
                Optional<?> cache,
                boolean delegated,
                Optional<?> credential) {
            throw new UnsupportedOperationException("Assay cannot log in with Kerberos");
        }
    }
}
