package dev.assay.master.catalog;

import dev.assay.master.rpc.Times;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.v1.DataSource;
import java.time.Duration;
import java.util.List;

/** Stored sources as messages, never with their password. */
public final class SourceMessages {
    private SourceMessages() {}

    /** The fields that a user sets. */
    public static DataSource settings(DataSourceRow row) {
        return DataSource.newBuilder()
                .setName(row.name)
                .setType(row.type)
                .setEngine(row.engine)
                .setHost(row.host)
                .setPort(row.port)
                .setUser(row.userName)
                .setPasswordIsToken(row.passwordIsToken)
                .setTls(row.tls)
                .setCaCert(row.caCert)
                .setMaxConcurrency(row.maxConcurrency)
                .setQueryTimeout(Times.duration(Duration.ofSeconds(row.queryTimeoutSeconds)))
                .setCatalog(row.catalogName)
                .setDbName(row.dbName)
                .addAllIncludeDbList(row.includeDbList)
                .addAllExcludeDbList(row.excludeDbList)
                .addAllWorkerLabels(row.workerLabels)
                .setIsActive(row.isActive)
                .setScheduleInterval(row.scheduleInterval)
                .setCollectSamples(row.collectSamples)
                .build();
    }

    static DataSource full(DataSourceRow row, int datasetCount) {
        DataSource.Builder source = settings(row).toBuilder()
                .setId(row.id)
                .setLastScanError(row.lastScanError)
                .setDatasetCount(datasetCount)
                .setCreateTime(Times.timestamp(row.createdAt))
                .setUpdateTime(Times.timestamp(row.updatedAt))
                .setEtag(Integer.toString(row.revision));
        Times.setIfPresent(row.lastScanAt, source::setLastScanTime);
        return source.build();
    }

    static void copy(DataSource settings, DataSourceRow row) {
        row.name = settings.getName();
        row.type = settings.getType();
        row.engine = settings.getEngine();
        row.host = settings.getHost();
        row.port = settings.getPort();
        row.userName = settings.getUser();
        row.passwordIsToken = settings.getPasswordIsToken();
        row.tls = settings.getTls();
        row.caCert = settings.getCaCert();
        row.maxConcurrency = settings.getMaxConcurrency();
        row.queryTimeoutSeconds = settings.getQueryTimeout().getSeconds();
        row.catalogName = settings.getCatalog();
        row.dbName = settings.getDbName();
        row.includeDbList = List.copyOf(settings.getIncludeDbListList());
        row.excludeDbList = List.copyOf(settings.getExcludeDbListList());
        row.workerLabels = List.copyOf(settings.getWorkerLabelsList());
        row.isActive = settings.getIsActive();
        row.scheduleInterval = settings.getScheduleInterval();
        row.collectSamples = settings.getCollectSamples();
    }
}
