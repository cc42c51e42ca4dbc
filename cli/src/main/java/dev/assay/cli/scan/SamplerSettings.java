package dev.assay.cli.scan;

import dev.assay.engine.check.ForEach.TablePattern;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Problem;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A data source's {@code sampler}: whether samples may be fetched, how many rows, and which columns are masked. */
record SamplerSettings(int rows, Map<String, List<String>> excludedColumns) {
    static SamplerSettings read(Fields source, Log log) {
        Fields sampler = source.get("sampler").orElse(Scalar.plain("")).asFields("'sampler'");
        boolean disabledAbove = source.bool("disable_samples").orElse(false);
        boolean disabled = sampler.bool("disable_samples").orElse(disabledAbove);
        int limit = sampler.integer("samples_limit", 0, Integer.MAX_VALUE).orElse(ScanOptions.DEFAULT_SAMPLE_ROWS);
        Map<String, List<String>> excluded = new LinkedHashMap<>();
        sampler.get("exclude_columns").ifPresent(node -> {
            Fields tables = node.asFields("'exclude_columns'");
            tables.entries()
                    .forEach(table -> excluded.put(
                            table.key().text(), tables.texts(table.key().text().strip())));
        });
        sampler.get("storage")
                .ifPresent(node -> log.warn(
                        new Problem(node.location(), "Assay sends samples nowhere, so 'storage' has no effect")));
        // A misspelt key here could let a masked value out, so it is an error and no warning.
        sampler.refuseOthers();
        return new SamplerSettings(disabled ? 0 : Math.min(limit, ScanOptions.MAX_SAMPLE_ROWS), excluded);
    }

    /** The names that are masked in every table. A user's query may read any table, so the table is not looked at. */
    List<String> maskedNames() {
        return excludedColumns.values().stream().flatMap(List::stream).toList();
    }

    /** Whether a pattern masks this column. */
    boolean masks(String column) {
        return maskedNames().stream().anyMatch(pattern -> new TablePattern(null, pattern).matches("", column));
    }
}
