package dev.assay.worker.job;

import dev.assay.engine.catalog.Catalog;
import dev.assay.engine.catalog.ServerInfo;
import dev.assay.engine.profile.Columns;
import dev.assay.engine.yaml.Hints;
import dev.assay.v1.DataSource;
import dev.assay.v1.JobOutput;
import dev.assay.v1.Problem;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Table;
import dev.assay.v1.TestConnectionResponse;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The jobs that read only a source's catalog: testing the connection, and listing the tables. */
record SourceSurvey(DataSource source, Catalog catalog) {
    private static final int MAX_LISTED_DATABASES = 5_000;

    TestConnectionResponse testConnection() {
        ServerInfo server = catalog.testConnection();
        List<String> databases = catalog.databases();
        TestConnectionResponse.Builder response = TestConnectionResponse.newBuilder()
                .setServerVersion(server.version())
                .addAllDbNames(databases.stream().limit(MAX_LISTED_DATABASES).toList());
        absentDatabase(databases).ifPresent(response::setProblem);
        if (server.canWrite()) {
            response.addWarningsBuilder()
                    .setField("user")
                    .setReason(Problem.Reason.ACCOUNT_CAN_WRITE)
                    .setMessage("User '%s' can change data. An account that may only SELECT is safer"
                            .formatted(source.getUser()));
        }
        return response.build();
    }

    /** Answers one database at a time, and returns what kept it from starting. */
    Optional<Problem> listTables(Answer answer) {
        List<String> databases = catalog.databases();
        Optional<Problem> absent = absentDatabase(databases);
        if (absent.isEmpty()) {
            for (String database : selected(databases)) {
                answer.add(catalog.tables(database).stream()
                        .map(SourceSurvey::part)
                        .toList());
            }
        }
        return absent;
    }

    private List<String> selected(List<String> databases) {
        return source.getDbName().isEmpty() && source.getIncludeDbListCount() == 0 ? notExcluded(databases) : named();
    }

    private List<String> named() {
        return source.getDbName().isEmpty() ? notExcluded(source.getIncludeDbListList()) : List.of(source.getDbName());
    }

    private List<String> notExcluded(List<String> databases) {
        Set<String> excluded = Set.copyOf(source.getExcludeDbListList());
        return databases.stream()
                .filter(database -> !excluded.contains(database))
                .distinct()
                .toList();
    }

    // Listing nothing instead would mark every table of a mistyped or revoked database as gone.
    private Optional<Problem> absentDatabase(List<String> databases) {
        String field = source.getDbName().isEmpty() ? "include_db_list" : "db_name";
        Set<String> present = Set.copyOf(databases);
        return named().stream()
                .filter(database -> !present.contains(database))
                .findFirst()
                .map(database -> Problem.newBuilder()
                        .setField(field)
                        .setReason(Problem.Reason.NOT_FOUND)
                        .putArguments("name", database)
                        .setMessage("%s names '%s', which does not exist or is hidden from user '%s'%s"
                                .formatted(field, database, source.getUser(), Hints.didYouMean(database, databases)))
                        .build());
    }

    private static ReportRequest part(dev.assay.engine.catalog.Table table) {
        return ReportRequest.newBuilder()
                .setOutput(JobOutput.newBuilder()
                        .addTables(Table.newBuilder()
                                .setDbName(table.database())
                                .setTableName(table.name())
                                .setIsView(table.view())
                                .addAllColumns(table.columns().stream()
                                        .map(Columns::describe)
                                        .toList())))
                .build();
    }
}
