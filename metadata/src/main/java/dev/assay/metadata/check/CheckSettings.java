package dev.assay.metadata.check;

import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.v1.Dimension;
import jakarta.persistence.Convert;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.MappedSuperclass;
import java.util.List;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** What a check and each of its revisions have. */
@MappedSuperclass
public abstract class CheckSettings extends Row {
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

    void copyTo(CheckSettings other) {
        other.revision = revision;
        other.checkName = checkName;
        other.checkYml = checkYml;
        other.weight = weight;
        other.owner = owner;
        other.alertList = alertList;
        other.dimension = dimension;
        other.otherSourceNames = otherSourceNames;
    }
}
