package dev.assay.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.v1.Change;
import dev.assay.v1.FieldDifference;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangePrinterTest {
    @Test
    void aDryRunShowsEachFieldAndOnlyTheLinesThatDifferHaveASign() {
        Change updated = change(Change.Action.UPDATED, "a")
                .addDifferences(field("weight", "1", "5"))
                .addDifferences(field("owner", "", "growth\u001B[2J"))
                .addDifferences(
                        field("check_yml", "row_count:\n  warn: a\n  fail: b\n", "row_count:\n  warn: c\n  fail: b"))
                .addDifferences(field("password", "", "").setIsSecret(true))
                .build();
        Change deleted = change(Change.Action.DELETED, "b")
                .addDifferences(field("check_yml", "row_count > 0\n", ""))
                .build();
        StringWriter out = new StringWriter();

        ChangePrinter.print(
                List.of(updated, deleted, change(Change.Action.UNCHANGED, "c").build()), true, new PrintWriter(out));

        assertThat(out.toString()).isEqualTo("""
                would have updated check a
                    weight: 1 -> 5
                    owner: (none) -> growth [2J
                    check_yml:
                        row_count:
                      -   warn: a
                      +   warn: c
                          fail: b
                    password: changed
                would have deleted check b
                    check_yml: row_count > 0
                Dry run: 0 to create, 1 to update, 1 to delete, 1 unchanged
                """);
    }

    private static Change.Builder change(Change.Action action, String name) {
        return Change.newBuilder().setKind("check").setName(name).setAction(action);
    }

    private static FieldDifference.Builder field(String name, String old, String now) {
        return FieldDifference.newBuilder().setField(name).setOldValue(old).setNewValue(now);
    }
}
