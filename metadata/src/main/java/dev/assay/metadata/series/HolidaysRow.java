package dev.assay.metadata.series;

import dev.assay.metadata.database.TextList;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;

/** A dataset's holidays, as ISO dates in order. */
@Entity
@Table(name = "dataset_holidays")
public class HolidaysRow {
    @Id
    public long datasetId;

    @Convert(converter = TextList.class)
    public List<String> dates = List.of();
}
