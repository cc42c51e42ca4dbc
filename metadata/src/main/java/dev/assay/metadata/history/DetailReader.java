package dev.assay.metadata.history;

import dev.assay.metadata.database.Batches;
import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;

/** Reads the details of many results of one check. */
@ApplicationScoped
public class DetailReader {
    // A detail can hold a sample of 64 KiB, so they are read a few at a time and the samples dropped.
    private static final int BATCH = 100;

    /** A current result, and its detail without SQL or sample. */
    public record Detailed(long resultId, Instant executionDate, Result.State state, ResultDetail detail) {}

    /** The current results of a check's newest dates, newest first. */
    public Uni<List<Detailed>> newest(long checkId, int dates) {
        return Sql.select(Instant.class, """
                        select distinct executionDate from ResultRow where checkId = ?1
                        order by executionDate desc limit ?2""", checkId, dates)
                .chain(found -> found.isEmpty()
                        ? Uni.createFrom().item(List.<Long>of())
                        : Sql.select(Long.class, """
                                select id from ResultRow where checkId = ?1 and executionDate >= ?2 and isCurrent
                                order by executionDate desc, id""", checkId, found.get(found.size() - 1)))
                .chain(ids -> Steps.map(Batches.of(ids, BATCH), DetailReader::load))
                .map(batches -> batches.stream().flatMap(List::stream).toList());
    }

    private static Uni<List<Detailed>> load(List<Long> ids) {
        return Sql.select(Object[].class, """
                        select r.id, r.executionDate, r.state, d.detail
                        from ResultRow r join ResultDetailRow d on d.resultId = r.id
                        where r.id in ?1 order by r.executionDate desc, r.id""", ids)
                .map(rows -> rows.stream()
                        .map(row -> new Detailed(
                                (Long) row[0],
                                (Instant) row[1],
                                (Result.State) row[2],
                                Messages.read(ResultDetail.parser(), (byte[]) row[3]).toBuilder()
                                        .clearSample()
                                        .clearFailedRowsSql()
                                        .build()))
                        .toList());
    }
}
