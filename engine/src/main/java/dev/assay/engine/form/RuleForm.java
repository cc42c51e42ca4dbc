package dev.assay.engine.form;

import dev.assay.engine.sodacl.CheckPrinter;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.yaml.YamlReader;
import dev.assay.engine.yaml.YamlWriter;
import dev.assay.v1.Rule;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The rule form and a bare SodaCL check as two views of one model. */
public final class RuleForm {
    /**
     * Something that a form lacks or has wrong.
     *
     * @param field a path in the rule, such as {@code measure.metric.columns}
     * @param missing whether the field is merely not filled in
     */
    public record FieldProblem(String field, boolean missing, String message) {}

    /** The text of a form. With problems it is a draft to show, and not a check to save. */
    public record Printed(String checkYml, List<FieldProblem> problems) {}

    private RuleForm() {}

    /**
     * The form for a check's text.
     *
     * @return empty if the text has problems or says more than a form can: it is a whole file, has comments, or has a
     *     variable in place of a number. Such a check stays as text
     */
    public static Optional<Rule> fromText(String checkYml) {
        return StoredCheck.bare(checkYml).filter(check -> !hasComment(checkYml)).flatMap(RuleWriter::write);
    }

    public static Printed toText(Rule rule) {
        FormFields fields = new FormFields(rule.getBareNamesList());
        String text = new RuleReader(fields).read(rule).map(CheckPrinter::print).orElse("");
        if (fields.problems().isEmpty()) {
            // The parser has the last word, so that a form cannot make what text could not.
            StoredCheck.Inspection inspection = StoredCheck.inspect(text);
            String kind = rule.getKindCase().name().toLowerCase(Locale.ROOT);
            inspection.errors().forEach(problem -> fields.refuse(kind, problem.message()));
            inspection.warnings().forEach(problem -> fields.refuse("filter", problem.message()));
        }
        return new Printed(text, fields.problems());
    }

    // A # that is in no key or value can only be in a comment.
    private static boolean hasComment(String text) {
        return hashes(text) > 0 && hashes(text) != hashes(YamlWriter.write(YamlReader.read("", text)));
    }

    private static long hashes(String text) {
        return text.chars().filter(character -> character == '#').count();
    }
}
