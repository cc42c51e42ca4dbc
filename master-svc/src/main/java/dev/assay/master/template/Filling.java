package dev.assay.master.template;

import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.dialect.DorisDialect;
import dev.assay.engine.dialect.MySqlDialect;
import dev.assay.engine.dialect.PostgresDialect;
import dev.assay.engine.dialect.TrinoDialect;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.source.SourceEngine;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.template.TemplateRow;
import dev.assay.v1.Column;
import dev.assay.v1.Problem;
import dev.assay.v1.TemplateParameter;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in a template for one dataset. */
final class Filling {
    private static final int MAX_VALUE_LENGTH = 2000;
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]{1,40}(\\.[0-9]{0,40})?|\\.[0-9]{1,40})");

    private final DatasetRow dataset;
    private final SourceEngine engine;
    private final Dialect dialect;
    private final Problems problems = new Problems();

    Filling(DatasetRow dataset, SourceEngine engine) {
        this.dataset = dataset;
        this.engine = engine;
        // MariaDB and MySQL quote alike.
        this.dialect = switch (engine) {
            case MYSQL -> new MySqlDialect(false);
            case POSTGRES -> new PostgresDialect();
            case TRINO -> new TrinoDialect();
            case STARROCKS, DORIS -> new DorisDialect(engine == SourceEngine.STARROCKS);
        };
    }

    String fill(TemplateRow template, Map<String, String> typed) {
        Map<String, Value> values = values(template.parameters, typed);
        problems.throwIfAny();
        try {
            String checkYml = new TemplateText(template.checkYml).fill(new Filler(values, engine.syntax())::fill);
            StoredCheck.inspect(checkYml, dataset.dbName, dataset.tableName)
                    .errors()
                    .forEach(this::unfit);
            problems.throwIfAny();
            return checkYml;
        } catch (InvalidInput e) {
            unfit(e.problem());
            throw Refusal.of(problems.list());
        }
    }

    private void unfit(dev.assay.engine.yaml.Problem cause) {
        problems.add("values", Problem.Reason.INVALID, "give no valid check on this dataset: " + cause.message());
    }

    private Map<String, Value> values(List<TemplateParameter> parameters, Map<String, String> typed) {
        Map<String, Value> values = new HashMap<>();
        if (hasNoVariable("dataset_name", dataset.dbName + "." + dataset.tableName)) {
            values.put(TemplateForm.TABLE, Value.table(dataset.dbName, dataset.tableName, dialect));
        }
        for (TemplateParameter parameter : parameters) {
            read("values." + parameter.getName(), parameter.getKind(), typed.get(parameter.getName()))
                    .ifPresent(text -> values.put(parameter.getName(), Value.of(parameter.getKind(), text, dialect)));
        }
        List<String> declared =
                parameters.stream().map(TemplateParameter::getName).toList();
        typed.keySet().stream()
                .filter(name -> !declared.contains(name))
                .findFirst()
                .ifPresent(name ->
                        problems.add("values." + name, Problem.Reason.INVALID, "is not a parameter of this template"));
        return values;
    }

    private Optional<String> read(String field, TemplateParameter.Kind kind, @Nullable String typed) {
        // Empty text is a value that one may well look for.
        if (typed == null || (typed.isBlank() && kind != TemplateParameter.Kind.TEXT)) {
            problems.add(field, Problem.Reason.REQUIRED, "is required");
            return Optional.empty();
        }
        if (!problems.maxLength(field, typed, MAX_VALUE_LENGTH) || !hasNoVariable(field, typed)) {
            return Optional.empty();
        }
        return switch (kind) {
            case COLUMN -> column(field, typed);
            case NUMBER -> number(field, typed);
            case TEXT, KIND_UNSPECIFIED, UNRECOGNIZED -> Optional.of(typed);
        };
    }

    // A run would replace it inside the quotes, and SodaCL has no way to escape it.
    private boolean hasNoVariable(String field, String text) {
        if (text.contains("${")) {
            problems.add(field, Problem.Reason.INVALID, "cannot hold ${, which would start a variable");
        }
        return !text.contains("${");
    }

    private Optional<String> column(String field, String typed) {
        List<String> columns = dataset.columnList.stream().map(Column::getName).toList();
        List<String> meant = columns.contains(typed)
                ? List.of(typed)
                : columns.stream().filter(typed.strip()::equalsIgnoreCase).toList();
        if (meant.size() != 1) {
            problems.add(field, Problem.Reason.UNKNOWN_COLUMN, Datasets.noSuchColumn(dataset, typed), "name", typed);
            return Optional.empty();
        }
        return Optional.of(meant.get(0));
    }

    private Optional<String> number(String field, String typed) {
        // A Chinese input method types full-width digits.
        String digits = Normalizer.normalize(typed, Normalizer.Form.NFKC).strip();
        if (!NUMBER.matcher(digits).matches()
                || typed.codePoints().anyMatch(sign -> Character.getType(sign) == Character.OTHER_NUMBER)) {
            problems.add(
                    field,
                    Problem.Reason.INVALID,
                    "must be a number such as 1200 or -0.5, without a unit or separators");
            return Optional.empty();
        }
        return Optional.of(new BigDecimal(digits).toPlainString());
    }
}
