package dev.assay.metadata.alerting;

import dev.assay.metadata.database.Messages;
import dev.assay.v1.DailySummary;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The one row that holds the daily summary's settings. */
@Entity
@Table(name = "daily_summary")
public class DailySummaryRow {
    @Id
    public long id;

    public byte[] settings = {};

    /** Null while it is turned off. */
    public @Nullable Instant dueAt;

    public DailySummary summary() {
        return Messages.read(DailySummary.parser(), settings);
    }

    /** Plans the first summary after {@code now}. */
    public void planNext(Instant now) {
        DailySummary summary = summary();
        dueAt = summary.getAlertListCount() == 0
                ? null
                : TimesOfDay.next(LocalTime.parse(summary.getTime()), ZoneId.of(summary.getTimeZone()), now);
    }
}
