package dev.assay.worker.job;

import com.google.protobuf.util.Durations;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.SourceEngine;
import dev.assay.engine.source.SourceException;
import dev.assay.engine.source.SourceSettings;
import dev.assay.engine.source.TlsMode;
import dev.assay.engine.source.TrinoOptions;
import dev.assay.v1.DataSource;
import dev.assay.v1.Job;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** A job's sources. Their connections end with the job, since an idle one would count against no source's cap. */
final class Sources implements AutoCloseable {
    private static final Duration DEFAULT_QUERY_TIMEOUT = Duration.ofMinutes(10);

    private final Map<String, Source> byName = new LinkedHashMap<>();
    private final String ownName;
    private final Source own;

    /** Connects to nothing yet. */
    Sources(Job job) {
        for (DataSource other : job.getOtherDataSourcesList()) {
            byName.put(other.getName(), new Source(settings(other, soleDatabase(other))));
        }
        ownName = job.getDataSource().getName();
        own = new Source(settings(job.getDataSource(), ""));
        byName.put(ownName, own);
    }

    Source own() {
        return own;
    }

    String ownName() {
        return ownName;
    }

    Map<String, Source> byName() {
        return Map.copyOf(byName);
    }

    @Override
    public void close() {
        byName.values().forEach(Source::close);
    }

    /** Where a cross check's bare table name is, if the source leaves no doubt. */
    private static String soleDatabase(DataSource source) {
        return source.getDbName().isEmpty() && source.getIncludeDbListCount() == 1
                ? source.getIncludeDbList(0)
                : source.getDbName();
    }

    private static SourceSettings settings(DataSource source, String database) {
        try {
            SourceEngine engine = engine(source.getEngine());
            int connections = source.getMaxConcurrency();
            return SourceSettings.builder(engine, source.getHost())
                    .port(source.getPort() == 0 ? engine.defaultPort() : source.getPort())
                    .user(source.getUser())
                    .password(source.getPassword())
                    .trino(TrinoOptions.DEFAULT.withPasswordAsToken(source.getPasswordIsToken()))
                    .catalog(source.getCatalog())
                    .database(database)
                    .tls(tls(source.getTls()))
                    .caCertificate(source.getCaCert())
                    .maxConcurrency(connections == 0 ? SourceSettings.DEFAULT_MAX_CONCURRENCY : connections)
                    .queryTimeout(
                            source.hasQueryTimeout()
                                    ? Duration.ofMillis(Durations.toMillis(source.getQueryTimeout()))
                                    : DEFAULT_QUERY_TIMEOUT)
                    .build();
        } catch (IllegalArgumentException e) {
            throw new SourceException(
                    SourceException.Kind.SETTINGS, "Data source '" + source.getName() + "': " + e.getMessage());
        }
    }

    private static SourceEngine engine(DataSource.Engine engine) {
        return switch (engine) {
            case MYSQL -> SourceEngine.MYSQL;
            case POSTGRES -> SourceEngine.POSTGRES;
            case TRINO -> SourceEngine.TRINO;
            case STARROCKS -> SourceEngine.STARROCKS;
            case DORIS -> SourceEngine.DORIS;
            case ENGINE_UNSPECIFIED, UNRECOGNIZED ->
                throw new IllegalArgumentException("engine is one that this worker does not know");
        };
    }

    private static TlsMode tls(DataSource.Tls tls) {
        return switch (tls) {
            case DISABLED -> TlsMode.DISABLED;
            case TLS_UNSPECIFIED, PREFERRED -> TlsMode.PREFERRED;
            case REQUIRED -> TlsMode.REQUIRED;
            case VERIFY -> TlsMode.VERIFY;
            case UNRECOGNIZED -> throw new IllegalArgumentException("tls has a mode that this worker does not know");
        };
    }
}
