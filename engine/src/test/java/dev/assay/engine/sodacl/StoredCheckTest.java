package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.check.Check;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Dimension;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.InvalidInput;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoredCheckTest {
    private static final Variables RUN = Variables.ofAnyRun();
    private static final TableName ORDERS =
            new TableName(List.of(Identifier.exact("shop")), Identifier.exact("orders"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "missing_count(email) = 0",
                "- missing_count(email) = 0",
                "\uFEFF  missing_count(email) = 0:\r\n",
                "missing_count(email) = 0:\n  samples limit: 1",
                "checks for ORDERS:\n  - missing_count(email) = 0",
                "variables: {c: email}\nchecks for shop.orders:\n  - missing_count(${c}) = 0"
            })
    void everySpellingIsBoundToTheDatasetsTable(String checkYml) {
        Check check = StoredCheck.parse(checkYml, "shop", "orders", RUN);
        assertThat(check.name()).isEqualTo("missing_count(email) = 0");
        assertThat(check.dataset()).isEqualTo(Dataset.of(ORDERS));
    }

    @Test
    void wholeFileKeepsItsFilter() {
        Check check = StoredCheck.parse(
                "filter orders [d]:\n  where: day = '${ds}'\nchecks for orders [d]:\n  - row_count > 0",
                "shop",
                "orders",
                RUN);
        assertThat(check.dataset()).isEqualTo(new Dataset(ORDERS, new Dataset.Filter("d", "day = '2000-01-01'")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                                        | no check here
            [row_count > 0, row_count > 1]                            | second check
            checks for users: [row_count > 0]                         | names the table 'users'
            checks for crm.orders: [row_count > 0]                    | names the table 'crm.orders'
            {row_count > 0: null, filter: x}                          | lines up with the check above
            for each dataset T: {datasets: [a], checks: [row_count > 0]} | cannot be a 'for each'
            {variables: {ds: x}, checks for orders: [row_count > 0]}  | Each run sets 'ds' itself
            """)
    void anythingButOneCheckOfItsOwnTableIsRefused(String checkYml, String message) {
        assertThat(StoredCheck.inspect(checkYml, "shop", "orders").errors())
                .singleElement()
                .asString()
                .contains(message);
        assertThatThrownBy(() -> StoredCheck.parse(checkYml, "shop", "orders", RUN))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(message);
    }

    @Test
    void inspectionTellsWhatACheckReadsWithoutARun() {
        StoredCheck.Inspection inspection = StoredCheck.inspect(
                "sum(amount) same as copy in lake:\n  name: Sum on ${ds}\n  tolerance: 1%", "shop", "orders");
        assertThat(inspection)
                .isEqualTo(new StoredCheck.Inspection(
                        List.of(),
                        List.of(),
                        "Sum on ${ds}",
                        Dimension.CONSISTENCY,
                        "within 1%",
                        List.of(Identifier.bare("amount")),
                        List.of("lake")));
    }

    @ParameterizedTest
    @CsvSource({
        "row_count > 0, COMPLETENESS",
        "missing_percent(a) < 1, COMPLETENESS",
        "invalid_count(a) = 0, ACCURACY",
        "duplicate_count(a) = 0, CONSISTENCY",
        "freshness(a) < 1d, TIMELINESS"
    })
    void dimensionFollowsFromTheKind(String checkYml, Dimension dimension) {
        assertThat(StoredCheck.inspect(checkYml).dimension()).isEqualTo(dimension);
    }
}
