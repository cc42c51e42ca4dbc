package dev.assay.metadata.dbt;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.database.Bulk;
import dev.assay.metadata.database.Columns;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Values;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Statements on the tests of dbt projects. Whoever changes one holds its dataset's lock. */
@ApplicationScoped
public class DbtTestStore {
    private static final String COLUMNS = "t.test_key, t.dataset_id, t.check_name, t.owner, t.is_converted, t.is_stale";
    private static final String FROM = " FROM dbt_test t JOIN dataset d ON d.id = t.dataset_id";

    /** A test, and the source that its results belong to. */
    public record Located(KnownTest test, String sourceName) {}

    /** The last verdict of a test that was loaded. */
    public record Loaded(Instant runTime, String digest) {}

    public Uni<List<KnownTest>> ofProject(String project, Collection<Long> sourceIds) {
        return Bulk.select(
                "SELECT " + COLUMNS + FROM + " WHERE t.project = " + Values.once(project) + " AND d.data_source_id IN "
                        + Bulk.list(sourceIds),
                DbtTestStore::read);
    }

    /** In all projects, less the stale ones. */
    public Uni<List<Located>> withKeys(Collection<String> keys) {
        return Bulk.select(
                "SELECT " + COLUMNS + ", s.name" + FROM + " JOIN data_source s ON s.id = d.data_source_id"
                        + " WHERE NOT t.is_stale AND t.test_key IN " + list(keys),
                row -> new Located(read(row), row.nextText()));
    }

    /** Adds or updates. */
    public Uni<Void> save(String project, List<KnownTest> tests) {
        return Bulk.insert(
                "INSERT INTO dbt_test (test_key, dataset_id, project, check_name, owner, is_converted, is_stale)",
                tests.stream()
                        .map(test -> Values.of(
                                test.key(),
                                test.datasetId(),
                                project,
                                test.checkName(),
                                test.owner(),
                                test.isConverted(),
                                test.isStale()))
                        .toList(),
                """
                ON DUPLICATE KEY UPDATE project = VALUES(project), check_name = VALUES(check_name), owner = VALUES(owner),
                  is_converted = VALUES(is_converted), is_stale = VALUES(is_stale)""");
    }

    public Uni<Void> delete(long datasetId, Collection<String> keys) {
        return keys.isEmpty()
                ? Steps.done()
                : Bulk.execute(
                        "DELETE FROM dbt_test WHERE dataset_id = " + datasetId + " AND test_key IN " + list(keys));
    }

    /** By key. */
    public Uni<Map<String, Loaded>> lastLoaded(long datasetId) {
        return Bulk.select(
                        "SELECT test_key, loaded_run_at, loaded_digest FROM dbt_test"
                                + " WHERE loaded_run_at IS NOT NULL AND dataset_id = " + datasetId,
                        row -> Map.entry(row.nextText(), new Loaded(row.nextInstant(), row.nextText())))
                .map(rows -> rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public Uni<Void> markLoaded(KnownTest test, Loaded loaded) {
        return Bulk.execute("UPDATE dbt_test SET loaded_run_at = " + Values.once(loaded.runTime())
                + ", loaded_digest = " + Values.once(loaded.digest()) + " WHERE dataset_id = " + test.datasetId()
                + " AND test_key = " + Values.once(test.key()));
    }

    private static String list(Collection<String> keys) {
        return keys.isEmpty()
                ? "(NULL)"
                : keys.stream().map(key -> Values.once(key).toString()).collect(joining(",", "(", ")"));
    }

    private static KnownTest read(Columns row) {
        return new KnownTest(
                row.nextText(), row.nextLong(), row.nextText(), row.nextText(), row.nextBoolean(), row.nextBoolean());
    }
}
