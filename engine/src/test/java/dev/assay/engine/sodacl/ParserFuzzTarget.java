package dev.assay.engine.sodacl;

import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Check;
import dev.assay.engine.form.RuleForm;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.TextDecoder;
import dev.assay.v1.Rule;
import java.util.List;
import java.util.Optional;

/**
 * Jazzer's entry point; {@code bin/fuzz} runs it. No input may crash the parser, and what parses must survive printing,
 * the form, splitting and joining.
 */
public final class ParserFuzzTarget {
    private static final Variables RUN = Variables.ofAnyRun();

    private ParserFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text;
        try {
            text = TextDecoder.decode("", input);
        } catch (InvalidInput e) {
            return;
        }
        Parsed parsed = SodaClParser.parse(text, RUN);
        parsed.errors()
                .forEach(problem -> require(
                        problem.location().line() >= 1 && problem.location().column() >= 1, problem));
        parsed.suite().forEach().forEach(section -> parsed.suite().expand(section, "stg_a"));
        parsed.suite().configuredChecks().forEach(ParserFuzzTarget::survivesPrinting);

        Optional<Rule> form = RuleForm.fromText(text);
        Optional<RuleForm.Printed> printed =
                form.map(RuleForm::toText).filter(draft -> draft.problems().isEmpty());
        printed.ifPresent(whole -> require(RuleForm.fromText(whole.checkYml()).equals(form), whole));

        List<CheckFiles.Part> parts =
                CheckFiles.split(text, "shop", List.of("stg_a", "orders")).parts();
        CheckFiles.join(parts);
    }

    private static void survivesPrinting(Check check) {
        String printed = CheckPrinter.print(check);
        // Left-over ${ is filled in on a second reading, and a file's own variables are no part of a printed check.
        if (printed.contains("${") || (check.assertion() instanceof Assertion.Freshness)) {
            return;
        }
        SodaClParser parser = new SodaClParser(RUN);
        parser.addWholeOrBare(printed);
        List<Check> again = parser.result().suite().checks();
        require(
                again.size() == 1 && RandomChecks.withoutOrigin(again.get(0)).equals(RandomChecks.withoutOrigin(check)),
                printed + parser.result() + check);
    }

    private static void require(boolean holds, Object evidence) {
        if (!holds) {
            throw new AssertionError(evidence);
        }
    }
}
