package dev.assay.engine.source;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * How to reach a source. Build one with {@link #builder}; a bad field throws an {@link IllegalArgumentException} that
 * names it. Unset text is empty.
 *
 * @param catalog PostgreSQL's database, or the catalog of Trino, StarRocks or Doris. MySQL has none
 * @param database where bare table names are looked up: a database in MySQL, a schema in PostgreSQL and Trino
 * @param caCertificate PEM text to trust under {@link TlsMode#VERIFY}, in place of the JVM's authorities
 */
public record SourceSettings(
        SourceEngine engine,
        String host,
        int port,
        String user,
        String password,
        String catalog,
        String database,
        TlsMode tls,
        String caCertificate,
        int maxConcurrency,
        Duration queryTimeout,
        TrinoOptions trino) {
    public static final int DEFAULT_MAX_CONCURRENCY = 4;
    public static final Duration DEFAULT_QUERY_TIMEOUT = Duration.ofMinutes(30);

    private static final int MAX_CONCURRENCY = 1000;
    private static final Duration MAX_QUERY_TIMEOUT = Duration.ofDays(7);
    private static final int MAX_TEXT = 16_384;
    private static final String PEM_START = "-----BEGIN CERTIFICATE-----";
    // The host is the only text that enters a driver's URL as it is, so it can hold no separator.
    private static final Pattern HOST =
            Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,252}|[0-9A-Fa-f]{0,4}:[0-9A-Fa-f]{0,4}:[0-9A-Fa-f:.]{0,40}");

    public SourceSettings {
        host = host.strip().replaceFirst("^\\[(.*)]$", "$1");
        require(HOST.matcher(host).matches(), "host must be a host name or an IP address, without a port or a path");
        require(port >= 1 && port <= 65_535, "port must be from 1 to 65535");
        requirePlain("user", user);
        requirePlain("password", password);
        requirePlain("catalog", catalog);
        requirePlain("database", database);
        require(!user.isEmpty(), "user is required");
        require(
                maxConcurrency >= 1 && maxConcurrency <= MAX_CONCURRENCY,
                "max_concurrency must be from 1 to " + MAX_CONCURRENCY);
        require(
                queryTimeout.toMillis() >= 1 && queryTimeout.compareTo(MAX_QUERY_TIMEOUT) <= 0,
                "query_timeout must be above zero and at most 7 days");
        caCertificate = caCertificate.isBlank() ? "" : checkedCertificate(caCertificate);
    }

    /** With Trino's default options. */
    public SourceSettings(
            SourceEngine engine,
            String host,
            int port,
            String user,
            String password,
            String catalog,
            String database,
            TlsMode tls,
            String caCertificate,
            int maxConcurrency,
            Duration queryTimeout) {
        this(
                engine,
                host,
                port,
                user,
                password,
                catalog,
                database,
                tls,
                caCertificate,
                maxConcurrency,
                queryTimeout,
                TrinoOptions.DEFAULT);
    }

    public static Builder builder(SourceEngine engine, String host) {
        return new Builder(engine, host);
    }

    /** The host and port, as they stand in a URL or a message. */
    public String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    @Override
    public String toString() {
        return engine + " at " + address() + " as " + user;
    }

    // A driver would take text that starts in any other way for the path of a file.
    private static String checkedCertificate(String text) {
        String problem = "ca_cert must be the text of a PEM certificate, from " + PEM_START + " on";
        require(text.contains(PEM_START), problem);
        String pem = text.substring(text.indexOf(PEM_START));
        try {
            CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(StandardCharsets.UTF_8)));
        } catch (CertificateException e) {
            throw new IllegalArgumentException(problem + ": " + e.getMessage(), e);
        }
        return pem;
    }

    // The wire protocols end a field at NUL, and would read the rest as another option.
    private static void requirePlain(String field, String value) {
        require(value.indexOf('\0') < 0, field + " must not contain a NUL character");
        require(value.length() <= MAX_TEXT, field + " must be at most " + MAX_TEXT + " characters");
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }

    /** Starts from the engine's usual port, preferred TLS, four connections and a time-out of 30 minutes. */
    public static final class Builder {
        private final SourceEngine engine;
        private final String host;
        private int port;
        private String user = "";
        private String password = "";
        private String catalog = "";
        private String database = "";
        private TlsMode tls = TlsMode.PREFERRED;
        private String caCertificate = "";
        private int maxConcurrency = DEFAULT_MAX_CONCURRENCY;
        private Duration queryTimeout = DEFAULT_QUERY_TIMEOUT;
        private TrinoOptions trino = TrinoOptions.DEFAULT;

        private Builder(SourceEngine engine, String host) {
            this.engine = engine;
            this.host = host;
            this.port = engine.defaultPort();
        }

        public Builder port(int port) {
            this.port = port;
            return this;
        }

        public Builder user(String user) {
            this.user = user;
            return this;
        }

        public Builder password(String password) {
            this.password = password;
            return this;
        }

        public Builder catalog(String catalog) {
            this.catalog = catalog;
            return this;
        }

        public Builder database(String database) {
            this.database = database;
            return this;
        }

        public Builder tls(TlsMode tls) {
            this.tls = tls;
            return this;
        }

        public Builder caCertificate(String caCertificate) {
            this.caCertificate = caCertificate;
            return this;
        }

        public Builder maxConcurrency(int maxConcurrency) {
            this.maxConcurrency = maxConcurrency;
            return this;
        }

        public Builder queryTimeout(Duration queryTimeout) {
            this.queryTimeout = queryTimeout;
            return this;
        }

        public Builder trino(TrinoOptions trino) {
            this.trino = trino;
            return this;
        }

        public SourceSettings build() {
            return new SourceSettings(
                    engine,
                    host,
                    port,
                    user,
                    password,
                    catalog,
                    database,
                    tls,
                    caCertificate,
                    maxConcurrency,
                    queryTimeout,
                    trino);
        }
    }
}
