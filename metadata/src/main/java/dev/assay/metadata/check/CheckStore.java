package dev.assay.metadata.check;

import dev.assay.metadata.database.Filter;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.metadata.result.CheckStatusRow;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import io.quarkus.hibernate.reactive.panache.PanacheRepository;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Statements on checks and their revisions. */
@ApplicationScoped
public class CheckStore implements PanacheRepository<CheckRow> {
    /** Those that people wrote, for workers to run. */
    public Uni<List<CheckRow>> ofDataset(long datasetId) {
        return allOfDataset(datasetId)
                .map(checks ->
                        checks.stream().filter(check -> !check.isExternal).toList());
    }

    /** The same, and the external ones. */
    public Uni<List<CheckRow>> allOfDataset(long datasetId) {
        return list("datasetId = ?1 and checkName <> ?2 order by id", datasetId, PartitionStore.ARRIVAL_CHECK);
    }

    @Override
    public Uni<Void> delete(CheckRow check) {
        return CheckRemoval.beforeChecks(List.of(check.id))
                .chain(this::getSession)
                .chain(session -> session.remove(check));
    }

    public Uni<Optional<Long>> datasetIdOf(long checkId) {
        return Sql.select(Long.class, "select datasetId from CheckRow where id = ?1", checkId)
                .map(ids -> ids.stream().findFirst());
    }

    public Uni<Long> countOfDataset(long datasetId) {
        return count("datasetId", datasetId);
    }

    public Uni<Long> countOfSource(long sourceId) {
        return count("datasetId in (select id from DatasetRow where dataSourceId = ?1)", sourceId);
    }

    /** Stores a new or changed check as its next revision. */
    public Uni<Void> save(CheckRow check, String author, Instant now) {
        check.revision++;
        check.updatedAt = now;
        return persist(check).chain(this::getSession).chain(session -> session.persist(revisionOf(check, author)));
    }

    public Uni<List<CheckRevisionRow>> revisions(long checkId, long beforeId, int limit) {
        return new Filter()
                .when(true, "checkId = ?", checkId)
                .when(true, "id < ?", beforeId)
                .page(CheckRevisionRow.class, "from CheckRevisionRow", "id desc", 0, limit);
    }

    public Uni<Map<Long, CheckStatusRow>> statuses(Collection<Long> checkIds) {
        return Sql.select(CheckStatusRow.class, "from CheckStatusRow where checkId in ?1", checkIds)
                .map(rows -> rows.stream().collect(Collectors.toMap(row -> row.checkId, Function.identity())));
    }

    public Uni<List<CheckRow>> page(Search search, String order, int offset, int limit) {
        // Ids come from an index alone, so the checks that are skipped are never read.
        return search.filter()
                .page(Long.class, "select id from CheckRow c", order, offset, limit)
                .chain(ids -> Sql.select(CheckRow.class, "from CheckRow where id in ?1 order by " + order, ids));
    }

    public Uni<Integer> total(Search search) {
        return search.filter().count("from CheckRow c");
    }

    private static CheckRevisionRow revisionOf(CheckRow check, String author) {
        CheckRevisionRow revision = new CheckRevisionRow();
        revision.checkId = check.id;
        check.copyTo(revision);
        revision.author = author;
        revision.createdAt = check.updatedAt;
        return revision;
    }

    /** Which checks to list. Zero, empty and unspecified ask for nothing. */
    public record Search(long datasetId, String text, String owner, Dimension dimension, List<Result.State> states) {
        private Filter filter() {
            // Passing checks are found fastest by walking the list's order, and the few others by their state.
            String inState = states.contains(Result.State.PASS)
                    ? "(select s.state from CheckStatusRow s where s.checkId = c.id) in ?"
                    : "id in (select s.checkId from CheckStatusRow s where s.state in ?)";
            return new Filter()
                    .when(datasetId != 0, "datasetId = ?", datasetId)
                    .when(!owner.isEmpty(), "owner = ?", owner)
                    .when(dimension != Dimension.DIMENSION_UNSPECIFIED, "dimension = ?", dimension)
                    .when(!states.isEmpty(), inState, states)
                    .containing("checkName", text);
        }
    }
}
