package dev.assay.worker.image;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import io.trino.jdbc.$internal.client.OkHttpUtil;
import io.trino.jdbc.$internal.client.auth.external.DesktopBrowserRedirectHandler;
import io.trino.jdbc.$internal.okhttp3.OkHttpClient;
import io.trino.jdbc.$internal.okhttp3.internal.platform.Jdk9Platform;
import io.trino.jdbc.$internal.okhttp3.internal.platform.Platform;
import java.net.URI;
import java.util.Optional;

/** Cuts from Trino's driver what a worker never uses, and what would pull in libraries that it does not have. */
final class TrinoClient {
    private TrinoClient() {}

    /** The HTTP client would look for three other TLS providers. */
    @TargetClass(Platform.Companion.class)
    static final class Tls {
        @Substitute
        Platform findPlatform() {
            return new Jdk9Platform();
        }
    }

    @TargetClass(DesktopBrowserRedirectHandler.class)
    static final class Browser {
        @Substitute
        public void redirectTo(URI address) {
            throw new UnsupportedOperationException("A worker cannot log in through a browser");
        }
    }

    @TargetClass(OkHttpUtil.class)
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
            throw new UnsupportedOperationException("A worker cannot log in with Kerberos");
        }
    }
}
