package dev.assay.cli.soda;

import com.google.protobuf.Duration;
import dev.assay.engine.source.SourceSettings;
import dev.assay.engine.source.TrinoOptions;
import dev.assay.v1.DataSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;

/** A source of Soda's configuration, in the terms of a stored one. */
final class SourceRecords {
    private static final long DAY_SECONDS = 86_400;
    private static final int HOUR_SECONDS = 3600;

    private SourceRecords() {}

    /** It scans only {@code dbs}. */
    static DataSource of(ConnectedSource source, Set<String> dbs, Report report) {
        SourceSettings settings = source.declared().settings();
        TrinoOptions trino = settings.trino();
        if (!trino.clientTags().isEmpty() || !trino.headers().isEmpty()) {
            report.warn(source.name() + ": a stored source has no client_tags or http_headers");
        }
        DataSource.Builder stored = DataSource.newBuilder()
                .setName(source.name())
                .setEngine(DataSource.Engine.valueOf(settings.engine().name()))
                .setHost(settings.host())
                .setPort(settings.port())
                .setUser(settings.user())
                .setPassword(settings.password())
                .setPasswordIsToken(trino.passwordIsToken())
                .setTls(DataSource.Tls.valueOf(settings.tls().name()))
                .setCaCert(settings.caCertificate())
                .setCatalog(settings.catalog())
                .setMaxConcurrency(settings.maxConcurrency())
                .setQueryTimeout(Duration.newBuilder()
                        .setSeconds(
                                Math.min(DAY_SECONDS, settings.queryTimeout().toSeconds())))
                .setCollectSamples(source.declared().allowsSamples());
        return (dbs.size() == 1 ? stored.setDbName(dbs.iterator().next()) : stored.addAllIncludeDbList(dbs)).build();
    }

    /** The IANA name of the source's {@code time_zone}, or empty for UTC. */
    static String zone(ConnectedSource source, Report report) {
        ZoneId zone = source.declared().zone().orElse(ZoneOffset.UTC);
        if (!(zone instanceof ZoneOffset offset)) {
            return zone.getId();
        }
        if (offset.getTotalSeconds() == 0) {
            return "";
        }
        // These names have the opposite sign.
        String name = String.format(Locale.ROOT, "Etc/GMT%+d", -offset.getTotalSeconds() / HOUR_SECONDS);
        if (offset.getTotalSeconds() % HOUR_SECONDS == 0
                && ZoneId.getAvailableZoneIds().contains(name)) {
            return name;
        }
        report.warn(source.name() + ": time_zone " + offset + " has no IANA name, so its datasets are in UTC");
        return "";
    }
}
