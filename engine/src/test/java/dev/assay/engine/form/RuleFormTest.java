package dev.assay.engine.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.engine.sodacl.CheckPrinter;
import dev.assay.engine.sodacl.RandomChecks;
import dev.assay.v1.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleFormTest {
    private static Rule.Builder missingCount(String column) {
        Rule.Builder rule = Rule.newBuilder();
        rule.getMeasureBuilder()
                .getMetricBuilder()
                .setType(Rule.Metric.Type.MISSING_COUNT)
                .addColumns(column);
        rule.getMeasureBuilder()
                .getThresholdBuilder()
                .getPassBuilder()
                .setOperator(Rule.Condition.Operator.EQUAL)
                .setValue(0);
        return rule;
    }

    @Test
    void everyKindSurvivesTextToFormToTextToForm() {
        RandomChecks random = new RandomChecks(5);
        Set<Rule.KindCase> kinds = new HashSet<>(Set.of(Rule.KindCase.KIND_NOT_SET));
        Set<Rule.Metric.Type> types = new HashSet<>(Set.of(Rule.Metric.Type.UNRECOGNIZED));
        for (int round = 0; round < 2000; round++) {
            String text = CheckPrinter.print(random.check());
            Rule rule = RuleForm.fromText(text).orElseThrow(() -> new AssertionError(text));
            assertThat(RuleForm.toText(rule)).isEqualTo(new RuleForm.Printed(text, List.of()));
            kinds.add(rule.getKindCase());
            types.add(rule.getMeasure().getMetric().getType());
        }
        assertThat(kinds).containsOnly(Rule.KindCase.values());
        assertThat(types).containsOnly(Rule.Metric.Type.values());
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '~',
            value = {"email, email", "FullName, \"FullName\"", "unit price, \"unit price\"", "a\"b, \"a\"\"b\""})
    void catalogNamesAreQuotedWhereAnEngineWouldNeedIt(String column, String written) {
        Rule rule = missingCount(column).build();
        assertThat(RuleForm.toText(rule).checkYml()).isEqualTo("missing_count(" + written + ") = 0\n");
        assertThat(RuleForm.fromText(RuleForm.toText(rule).checkYml())).contains(rule);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "missing_count(EMAIL) = 0\n",
                "row_count > 0:\n  filter: day = '${ds - 1d:yyyyMMdd}' AND tag = '#1'\n"
            })
    void bareNamesAndRunVariablesStayAsWritten(String text) {
        assertThat(RuleForm.toText(RuleForm.fromText(text).orElseThrow()).checkYml())
                .isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "row_count > 0 # agreed with finance",
                "row_count > ${ds:dd}",
                "checks for t: [row_count > 0]",
                "row_count same as a.b.c",
                "max(a) > 0: {valid max: 0.12345678901234567890123}",
                "duplicate_count(A, \"A\") = 0",
                "duplicate_count(a) = 0: {missing values: [x]}",
                "row_cuont > 0"
            })
    void textThatSaysMoreThanTheFormHasNoForm(String text) {
        assertThat(RuleForm.fromText(text)).isEmpty();
    }

    @Test
    void unfinishedFormGivesADraftAndNamesEachField() {
        Rule.Builder rule = missingCount("");
        rule.getMeasureBuilder().getThresholdBuilder().getPassBuilder().setValue(Double.NaN);
        RuleForm.Printed printed = RuleForm.toText(rule.build());
        assertThat(printed.checkYml()).isEqualTo("missing_count() = 0\n");
        assertThat(printed.problems())
                .extracting(RuleForm.FieldProblem::field, RuleForm.FieldProblem::missing)
                .containsExactly(tuple("measure.metric.columns", true), tuple("measure.threshold.pass.value", false));
    }

    @Test
    void formCannotMakeWhatTheParserRefuses() {
        Rule unknownVariable = missingCount("a").setFilter("a = ${nope}").build();
        assertThat(RuleForm.toText(unknownVariable).problems())
                .singleElement()
                .asString()
                .contains("'nope' is not set");
        assertThat(RuleForm.toText(Rule.getDefaultInstance()).problems())
                .map(RuleForm.FieldProblem::field)
                .containsExactly("kind");
    }
}
