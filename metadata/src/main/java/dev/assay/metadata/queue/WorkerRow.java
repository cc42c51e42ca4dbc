package dev.assay.metadata.queue;

import dev.assay.metadata.database.TextList;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;

/** A worker that has been heard from. {@code lastSeenAt} is on the database's clock. */
@Entity
@Table(name = "worker")
public class WorkerRow {
    @Id
    public String name;

    public int capacity;

    @Convert(converter = TextList.class)
    public List<String> labels = List.of();

    public Instant startedAt;
    public Instant lastSeenAt;
}
