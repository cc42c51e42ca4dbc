package dev.assay.metadata.history;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads results. */
@ApplicationScoped
public class ResultReader {
    /** Which results are wanted. Zero and an empty list mean any. */
    public record Selection(
            long datasetId,
            long checkId,
            List<Long> runIds,
            List<Result.State> states,
            boolean withHistory,
            Optional<String> segment,
            Optional<Instant> executionDate) {}

    /** A place in the order of execution dates. */
    public record DateKey(Instant executionDate, long id) {}

    /** Newest first. */
    public Uni<List<Named<ResultRow>>> byCreation(Selection selection, long beforeId, int limit) {
        return query(selection, "by_check", "dataset_id")
                .newest(beforeId, limit)
                .chain(ids -> load(ids, "r.id desc"));
    }

    /** Latest date first. The selection must name a check or a dataset. */
    public Uni<List<Named<ResultRow>>> byExecutionDate(Selection selection, Optional<DateKey> before, int limit) {
        IdQuery query = query(selection, "check_id", "by_dataset_date");
        before.ifPresent(key -> query.where(
                "execution_date <= ? AND (execution_date < ? OR id < ?)",
                key.executionDate(),
                key.executionDate(),
                key.id()));
        return query.first("execution_date DESC, id DESC", limit)
                .chain(ids -> load(ids, "r.executionDate desc, r.id desc"));
    }

    public Uni<Optional<Named<ResultRow>>> find(long id) {
        return load(List.of(id), "r.id").map(found -> found.stream().findFirst());
    }

    /** Ascending: those above {@code afterId}, up to {@code lastId}. A dataset of zero means any. */
    public Uni<List<Long>> idsBetween(long datasetId, long afterId, long lastId, int limit) {
        return new IdQuery("result")
                .matching("dataset_id", datasetId, "dataset_id")
                .where("id > ? AND id <= ?", afterId, lastId)
                .first("id", limit);
    }

    /** Oldest first. */
    public Uni<List<Named<ResultRow>>> withIds(List<Long> ids) {
        return load(ids, "r.id");
    }

    /** Puts the detail together again from the three places that keep its parts. */
    public Uni<ResultDetail> detail(ResultRow result) {
        ResultDetail.Builder detail = ResultDetail.newBuilder();
        return Sql.select(Object[].class, """
                        select d.detail, coalesce(s.sqlText, '') from ResultDetailRow d
                        left join StatementRow s on s.id = d.statementId where d.resultId = ?1""", result.id)
                .invoke(rows ->
                        rows.forEach(row -> detail.mergeFrom(Messages.read(ResultDetail.parser(), (byte[]) row[0]))
                                .mergeFrom(ResultDetail.newBuilder()
                                        .setSql((String) row[1])
                                        .build())))
                .chain(() -> Sql.select(String.class, """
                        select v.checkYml from TaskRow t
                        join CheckRevisionRow v on v.checkId = t.checkId and v.revision = t.checkRevision
                        where t.id = ?1""", result.taskId))
                .invoke(texts -> texts.forEach(detail::setCheckYml))
                .replaceWith(detail::build);
    }

    private static IdQuery query(Selection selection, String checkIndex, String datasetIndex) {
        IdQuery query = new IdQuery("result")
                .matching("run_id", selection.runIds(), "run_id")
                .matching("check_id", selection.checkId(), checkIndex)
                .matching("dataset_id", selection.datasetId(), datasetIndex)
                .inStates(selection.states());
        selection.executionDate().ifPresent(date -> query.where("execution_date = ?", date));
        selection.segment().ifPresent(segment -> query.where("segment = ?", segment));
        return selection.withHistory() ? query : query.where("is_current");
    }

    private static Uni<List<Named<ResultRow>>> load(List<Long> ids, String order) {
        return IdQuery.load(ids, Named.query("ResultRow", order), row -> Named.read(ResultRow.class, row));
    }
}
