package dev.assay.master.template;

import dev.assay.engine.guard.SqlSyntax;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.master.check.CheckInspector;
import dev.assay.master.rpc.Problems;
import dev.assay.v1.Problem;
import dev.assay.v1.Template;
import dev.assay.v1.TemplateParameter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a template must be like before it is saved. */
final class TemplateForm {
    static final String TABLE = "table";
    private static final int MAX_NAME_LENGTH = 128;
    private static final int MAX_DESCRIPTION_LENGTH = 2000;
    private static final int MAX_PARAMETERS = 50;

    private TemplateForm() {}

    static void check(Template template) {
        Problems problems = new Problems().at("template");
        problems.required("name", template.getName().strip(), MAX_NAME_LENGTH);
        problems.maxLength("description", template.getDescription(), MAX_DESCRIPTION_LENGTH);
        problems.required("check_yml", template.getCheckYml(), StoredCheck.MAX_LENGTH);
        if (problems.maxCount("parameters", template.getParametersList(), MAX_PARAMETERS)) {
            checkParameters(template.getParametersList(), problems);
        }
        problems.throwIfAny();
        try {
            TemplateText text = new TemplateText(template.getCheckYml());
            checkBlanks(text.blankNames(), template.getParametersList(), problems);
            problems.throwIfAny();
            checkPlaces(text, template.getParametersList());
            Set<String> numbers = template.getParametersList().stream()
                    .filter(parameter -> parameter.getKind() == TemplateParameter.Kind.NUMBER)
                    .map(TemplateParameter::getName)
                    .collect(Collectors.toUnmodifiableSet());
            CheckInspector.inspect(text.withSamples(numbers)).problems().forEach(problems::add);
        } catch (InvalidInput e) {
            problems.add(CheckInspector.problem("check_yml", e.problem()));
        }
        problems.throwIfAny();
    }

    private static void checkParameters(List<TemplateParameter> parameters, Problems problems) {
        Set<String> taken = new HashSet<>(Set.of(TABLE));
        for (int index = 0; index < parameters.size(); index++) {
            Problems own = problems.at("parameters[" + index + "]");
            String name = parameters.get(index).getName();
            if (!name.matches(TemplateText.NAME)) {
                own.add(
                        "name",
                        Problem.Reason.INVALID_NAME,
                        "must be up to 64 letters, digits and _, and not start with a digit");
            } else if (!taken.add(name)) {
                own.add("name", Problem.Reason.INVALID, "{{" + name + "}} already has a meaning");
            }
            TemplateParameter.Kind kind = parameters.get(index).getKind();
            if (kind == TemplateParameter.Kind.KIND_UNSPECIFIED || kind == TemplateParameter.Kind.UNRECOGNIZED) {
                own.add("kind", Problem.Reason.REQUIRED, "must be column, number or text");
            }
        }
    }

    private static void checkBlanks(Set<String> blanks, List<TemplateParameter> parameters, Problems problems) {
        List<String> declared =
                parameters.stream().map(TemplateParameter::getName).toList();
        blanks.stream()
                .filter(blank -> !blank.equals(TABLE) && !declared.contains(blank))
                .limit(MAX_PARAMETERS)
                .forEach(blank -> problems.add(
                        "check_yml",
                        Problem.Reason.INVALID,
                        "{{" + blank + "}} is not among the parameters" + Hints.didYouMean(blank, declared)));
        declared.stream()
                .filter(name -> !blanks.contains(name))
                .forEach(name -> problems.add(
                        "parameters[" + declared.indexOf(name) + "].name",
                        Problem.Reason.INVALID,
                        "check_yml has no {{" + name + "}}"));
    }

    // A template names no engine, so it may be written for either. Each filling checks again, for its own.
    private static void checkPlaces(TemplateText text, List<TemplateParameter> parameters) {
        Map<String, Value> samples = new HashMap<>(Map.of(TABLE, new Value(TemplateParameter.Kind.COLUMN, "", "")));
        parameters.forEach(parameter -> samples.put(parameter.getName(), new Value(parameter.getKind(), "", "")));
        try {
            text.fill(new Filler(samples, SqlSyntax.POSTGRES)::fill);
        } catch (InvalidInput notForPostgres) {
            text.fill(new Filler(samples, SqlSyntax.MYSQL)::fill);
        }
    }
}
