package dev.assay.master.dispatch;

import dev.assay.master.catalog.DatasetMessages;
import dev.assay.master.catalog.SourceMessages;
import dev.assay.master.rpc.Times;
import dev.assay.master.schedule.Interval;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.secret.Secrets;
import dev.assay.v1.CheckJob;
import dev.assay.v1.DataSource;
import dev.assay.v1.Job;
import dev.assay.v1.ScanSourceJob;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;

/** Builds jobs. They are the only messages that carry a source's password. */
@ApplicationScoped
public class JobMessages {
    private final DataSourceStore sources;
    private final Secrets secrets;

    JobMessages(DataSourceStore sources, Secrets secrets) {
        this.sources = sources;
        this.secrets = secrets;
    }

    public static Job scan(DataSource withPassword) {
        return Job.newBuilder()
                .setDataSource(withPassword)
                .setScanSource(ScanSourceJob.getDefaultInstance())
                .build();
    }

    public DataSource withPassword(DataSourceRow source) {
        return SourceMessages.settings(source).toBuilder()
                .setId(source.id)
                .setPassword(secrets.open(source.sealedPassword))
                .build();
    }

    /** A job on {@code source}. Other sources that are unknown or inactive are left out, and their checks are errors. */
    Uni<Job.Builder> on(DataSourceRow source, Collection<String> otherSourceNames) {
        return sources.activeAmong(otherSourceNames)
                .map(others -> Job.newBuilder()
                        .setDataSource(withPassword(source))
                        .addAllOtherDataSources(others.stream()
                                .filter(other -> other.id != source.id)
                                .map(other -> asOtherSource(withPassword(other)))
                                .toList()));
    }

    /** A cross check opens one connection to its other source. */
    static DataSource asOtherSource(DataSource source) {
        return source.toBuilder().setMaxConcurrency(1).build();
    }

    static CheckJob.Builder checks(DatasetRow dataset, Interval interval, Instant now) {
        return CheckJob.newBuilder()
                .setDataset(DatasetMessages.brief(dataset))
                .setExecutionDate(Times.timestamp(interval.start()))
                .setDataIntervalEnd(Times.timestamp(interval.end()))
                .setNow(Times.timestamp(now));
    }
}
