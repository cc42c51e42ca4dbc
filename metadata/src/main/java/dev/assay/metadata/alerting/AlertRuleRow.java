package dev.assay.metadata.alerting;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Row;
import dev.assay.v1.AlertRule;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;

/** A stored alert rule. */
@Entity
@Table(name = "alert_rule")
public class AlertRuleRow extends Row {
    public String name = "";

    /** An {@link AlertRule} without its id and etag. */
    public byte[] settings = {};

    public int revision;

    public AlertRule rule() {
        return Messages.read(AlertRule.parser(), settings).toBuilder()
                .setId(id)
                .setEtag(Integer.toString(revision))
                .build();
    }
}
