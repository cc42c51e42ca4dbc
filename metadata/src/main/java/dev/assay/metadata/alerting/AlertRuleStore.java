package dev.assay.metadata.alerting;

import dev.assay.metadata.database.Sql;
import dev.assay.v1.AlertRule;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The statements on alert rules. */
@ApplicationScoped
public class AlertRuleStore implements PanacheRepository<AlertRuleRow> {
    /** By name. */
    public Uni<List<AlertRule>> all() {
        return list("order by name")
                .map(rows -> rows.stream().map(AlertRuleRow::rule).toList());
    }

    public Uni<Optional<AlertRuleRow>> lock(long id) {
        return findById(id, LockModeType.PESSIMISTIC_WRITE).map(Optional::ofNullable);
    }

    public Uni<Optional<AlertRuleRow>> lockByName(String name) {
        return find("name", name)
                .withLock(LockModeType.PESSIMISTIC_WRITE)
                .list()
                .map(rows -> rows.stream().findFirst());
    }

    /** The names of all channels, none of which can be deleted until the transaction ends. */
    public Uni<Set<String>> holdChannels() {
        return Sql.selectNative(String.class, "SELECT name FROM channel LOCK IN SHARE MODE")
                .map(Set::copyOf);
    }

    public Uni<List<String>> sourceNames() {
        return Sql.select(String.class, "select name from DataSourceRow");
    }
}
