package dev.assay.metadata.check;

import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.v1.Dimension;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** A check as someone saved it. Never changed, so tasks refer to it. */
@Entity
@Table(name = "check_revision")
public class CheckRevisionRow extends Row {
    public long checkId;
    public int revision;
    public String checkName = "";
    public String checkYml = "";
    public int weight;
    public String owner = "";

    @Convert(converter = TextList.class)
    public List<String> alertList = List.of();

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Dimension dimension;

    @Convert(converter = TextList.class)
    public List<String> otherSourceNames = List.of();

    public String author = "";
    public Instant createdAt;
}
