package dev.assay.metadata.catalog;

import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.v1.DataSource;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A stored data source. */
@Entity
@DynamicUpdate
@Table(name = "data_source")
public class DataSourceRow extends Row {
    public String name = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public DataSource.Type type;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public DataSource.Engine engine;

    public String host = "";
    public int port;
    public String userName = "";
    public byte[] sealedPassword;
    public boolean passwordIsToken;

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public DataSource.Tls tls;

    public String caCert = "";
    public int maxConcurrency;
    public long queryTimeoutSeconds;
    public String catalogName = "";
    public String dbName = "";

    @Convert(converter = TextList.class)
    public List<String> includeDbList = List.of();

    @Convert(converter = TextList.class)
    public List<String> excludeDbList = List.of();

    @Convert(converter = TextList.class)
    public List<String> workerLabels = List.of();

    public boolean isActive;
    public String scheduleInterval = "";
    public boolean collectSamples;

    /** Null while the source is inactive. */
    public @Nullable Instant nextScanAt;

    public @Nullable Instant lastScanAt;
    public String lastScanError = "";

    /** Counts the changes that people made. */
    public int revision;

    public Instant createdAt;
    public Instant updatedAt;
}
