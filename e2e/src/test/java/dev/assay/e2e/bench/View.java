package dev.assay.e2e.bench;

import static dev.assay.e2e.bench.LargeMetadata.CHECKS;
import static dev.assay.e2e.bench.LargeMetadata.DATASETS;
import static dev.assay.e2e.bench.LargeMetadata.OWNERS;
import static dev.assay.e2e.bench.LargeMetadata.RESULTS;
import static dev.assay.e2e.bench.LargeMetadata.SOURCES;

import java.util.List;
import java.util.Random;

/** One view of the web app, and the calls that it makes on opening. */
record View(String name, List<String> calls) {
    private static final String BROKEN = "states=FAIL&states=ERROR&states=WARN";

    /** Every view, with records picked anew, so that no round finds its rows left in the cache by the last. */
    static List<View> all(Random random) {
        String dataset = LargeMetadata.datasetName(1 + random.nextInt(DATASETS));
        int check = 1 + random.nextInt(CHECKS);
        int result = RESULTS - random.nextInt(CHECKS);
        String sources = "/data-sources?page_size=1000";
        String datasets = "/datasets?page_size=25&omit_columns=true";
        String checks = "/checks?page_size=25";
        String results = "/results?page_size=25";
        String tasks = "/tasks?page_size=25";
        String deep = "&page_token=p" + Integer.toHexString(1000 + random.nextInt(RESULTS - 1000));
        return List.of(
                of("Overview", "/overview?days=30", "/checks?page_size=8&order_by=weight+desc&" + BROKEN),
                of("Sources", "/data-sources?page_size=25"),
                of("Datasets, any page", sources, datasets + "&skip=" + random.nextInt(DATASETS)),
                of("Datasets, searched", sources, datasets + "&search=TABLE_" + (1 + random.nextInt(999))),
                of(
                        "Datasets of a source, by next run",
                        sources,
                        datasets + "&order_by=next_run_time&data_source_name=source_" + (1 + random.nextInt(SOURCES))),
                of(
                        "One dataset",
                        "/datasets/" + dataset,
                        checks + "&dataset_name=" + dataset,
                        results + "&order_by=execution_date+desc&dataset_name=" + dataset),
                of("Checks, any page by name", checks + "&order_by=check_name&skip=" + random.nextInt(CHECKS)),
                of("Checks, searched", checks + "&search=column_" + (1 + random.nextInt(20)) + "+IS"),
                of("Broken checks of an owner", checks + "&owner=team_" + random.nextInt(OWNERS) + "&" + BROKEN),
                of("Passing checks, by weight", checks + "&states=PASS&order_by=weight+desc"),
                of(
                        "One check",
                        "/checks/" + check,
                        "/checks/" + check + "/revisions?page_size=10",
                        chartOf(check),
                        results + "&order_by=execution_date+desc&check_id=" + check),
                of("Results, any page", results + deep),
                of("Broken results, any page", results + "&" + BROKEN + deep),
                of("One result", "/results/" + result, chartOf(1 + (result - 1) % CHECKS)),
                of("Tasks and workers", tasks, "/workers?page_size=1000", "/backfills"),
                of("Failed tasks, any page", tasks + "&states=FAILED&states=CANCELED" + deep),
                of("Audit log", "/audit-events?page_size=25"));
    }

    private static String chartOf(int check) {
        return "/results?page_size=200&order_by=execution_date+desc&check_id=" + check;
    }

    private static View of(String name, String... calls) {
        return new View(name, List.of(calls));
    }
}
