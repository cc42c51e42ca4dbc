package dev.assay.engine.form;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.yaml.Hints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads single fields of a form. It notes each problem and carries on with a stand-in, so that all are reported. */
final class FormFields {
    /** A name that every engine resolves alike with and without quotes. */
    static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    private final Set<String> bareNames;
    private final List<RuleForm.FieldProblem> problems = new ArrayList<>();

    FormFields(List<String> bareNames) {
        this.bareNames = Set.copyOf(bareNames);
    }

    List<RuleForm.FieldProblem> problems() {
        return List.copyOf(problems);
    }

    void refuse(String field, String message) {
        problems.add(new RuleForm.FieldProblem(field, false, message));
    }

    void require(boolean present, String field) {
        if (!present) {
            problems.add(new RuleForm.FieldProblem(field, true, "This is required"));
        }
    }

    String text(String value, String field) {
        require(!value.isBlank(), field);
        return value.strip();
    }

    static @Nullable String optional(String value) {
        return value.isBlank() ? null : value.strip();
    }

    /** The variable that an age is measured from. */
    static String clock(String variable) {
        return variable.isBlank() ? Variables.NOW : variable.strip();
    }

    double number(boolean present, double value, String field) {
        require(present, field);
        if (!Double.isFinite(value)) {
            refuse(field, "This must be a finite number");
            return 0;
        }
        return value;
    }

    int count(int value, String field) {
        if (value < 0) {
            refuse(field, "This cannot be negative");
        }
        return value;
    }

    Identifier name(String name, String field) {
        require(!name.isEmpty(), field);
        boolean bare = name.isEmpty() || PLAIN_NAME.matcher(name).matches() || bareNames.contains(name);
        return bare ? Identifier.bare(name) : Identifier.exact(name);
    }

    List<Identifier> names(List<String> names, String field) {
        return names.stream().map(name -> name(name, field)).toList();
    }

    List<Identifier> atLeastOneName(List<String> names, String field) {
        return names(names.isEmpty() ? List.of("") : names, field);
    }

    TableName otherTable(String database, String table, String kind) {
        List<Identifier> qualifiers = database.isEmpty() ? List.of() : List.of(name(database, kind + ".other_db"));
        return new TableName(qualifiers, name(table, kind + ".other_table"));
    }

    <T, V> Map<String, V> byName(List<T> items, Function<T, String> name, Function<T, V> value, String field) {
        Map<String, V> values = new LinkedHashMap<>();
        for (T item : items) {
            require(!name.apply(item).isEmpty(), field);
            if (values.put(name.apply(item), value.apply(item)) != null) {
                refuse(field, Hints.quote(name.apply(item)) + " is listed twice");
            }
        }
        return values;
    }
}
