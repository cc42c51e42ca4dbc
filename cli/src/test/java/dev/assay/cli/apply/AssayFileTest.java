package dev.assay.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.yaml.InvalidInput;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Channel;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import dev.assay.v1.Problem;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssayFileTest {
    private static final String PASSWORD = "a: \"b\" #c ${d} $1\\";
    private static final Map<String, String> ENVIRONMENT = Map.of("PASSWORD", PASSWORD, "PORT", "3307", "ds", "x");
    private static final String FILE = """
            data_sources:
              - name: rds_shop
                engine: mysql
                host: 127.0.0.1
                port: ${PORT}
                user: reader
                password: ${PASSWORD}
                query_timeout: 1h30m
            channels:
              - {name: oncall, type: webhook, url: "http://localhost/$${PORT}"}
            datasets:
              - name: rds_shop.shop.订单
                checks:
                  - name: café today
                    check_yml: |
                      row_count > 0:
                        filter: day = '${ds}'
                    weight: 5
                    alert_list: [oncall, nobody]
                  - check_yml: "missing_count(email) = 0"
            """;

    @Test
    void variablesAreFilledAsDataEverywhereButInChecks() {
        ApplyRequest request = parse(FILE).request();

        DataSource source = request.getDataSources(0);
        assertThat(source.getPassword()).isEqualTo(PASSWORD);
        assertThat(source.getPort()).isEqualTo(3307);
        assertThat(source.getQueryTimeout().getSeconds()).isEqualTo(5400);
        assertThat(request.getChannels(0).getUrl()).isEqualTo("http://localhost/${PORT}");
        assertThat(request.getDatasets(0).getChecks(0).getCheckYml())
                .isEqualTo("row_count > 0:\n  filter: day = '${ds}'\n");
    }

    @Test
    void channelMapsOwnersToUserIdsAndPhones() {
        String file =
                "channels: [{name: a, type: DingTalk, language: zh, at_most_once: true, mentions: {增长: 13800000000}}]";

        Channel channel = parse(file).request().getChannels(0);

        assertThat(channel.getMentionsMap()).containsOnly(Map.entry("增长", "13800000000"));
        assertThat(channel.getLanguage()).isEqualTo(Channel.Language.ZH);
        assertThat(channel.getAtMostOnce()).isTrue();
    }

    @Test
    void fileAsPeopleSaveAndTypeItGivesTheSameRequest() {
        String typed = "\uFEFF"
                + FILE.replace("engine: mysql", "engine: MariaDB")
                        .replace("1h30m", "1H 30M")
                        .replace("café ", "cafe\u0301\u00A0")
                        .replace("weight: 5", "weight: \"5\"\n        owner:")
                        .replace("\n", "\r\n");

        assertThat(parse(typed).request()).isEqualTo(parse(FILE).request());
    }

    @Test
    void checkMayBeWrittenAsNestedYaml() {
        Check check = parse(FILE.replace("check_yml: |", "check_yml:"))
                .request()
                .getDatasets(0)
                .getChecks(0);

        assertThat(check.getCheckYml()).isEqualTo("row_count > 0:\n  filter: day = '${ds}'\n");
    }

    @Test
    void maskedColumnsAreClearedOnlyByAnEmptyList() {
        String cleared = FILE.replace("    checks:", "    masked_columns: []\n    checks:");

        assertThat(parse(FILE).request().getDatasets(0).getReplaceMaskedColumns())
                .isFalse();
        assertThat(parse(cleared).request().getDatasets(0).getReplaceMaskedColumns())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            weight: 5     | wieght: 5     | assay.yml:18:9  | 'weight'
            weight: 5     | weight: 0     | assay.yml:18:17 | from 1 to 100
            datasets:     | data_sets:    | assay.yml:11:1  | 'datasets'
            engine: mysql | engine: mysq  | assay.yml:3:13  | 'mysql'
            user: reader  | host: other   | assay.yml:6:5   | already on line 4
            user: reader  | tls: verify   | assay.yml:2:5   | needs the key 'user'
            ${PASSWORD}   | ${UNSET}      | assay.yml:7:15  | UNSET is not set
            1h30m         | 30            | assay.yml:8:20  | with its unit
            """)
    void mistakeIsReportedWithItsPlaceAndCause(String right, String wrong, String place, String cause) {
        assertThatThrownBy(() -> parse(FILE.replace(right, wrong)))
                .isInstanceOf(InvalidInput.class)
                .hasMessageStartingWith(place + ": ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            data_sources[0].password,            0, 0,  assay.yml:7:15
            data_sources[0].catalog,             0, 0,  assay.yml:2:5
            datasets[0].dataset_name,            0, 0,  assay.yml:12:11
            datasets[0].checks[0].check_name,    0, 0,  assay.yml:14:15
            datasets[0].checks[0].alert_list[1], 0, 0,  assay.yml:19:30
            datasets[0].checks[0].check_yml,     2, 3,  assay.yml:17:13
            datasets[0].checks[1].check_yml,     1, 15, assay.yml:20:35
            datasets[0].checks[1].check_yml,     9, 1,  assay.yml:20:20
            '',                                  0, 0,  assay.yml
            """)
    void mastersProblemIsPlacedInTheFile(String field, int line, int column, String place) {
        Problem problem = Problem.newBuilder()
                .setField(field)
                .setLine(line)
                .setColumn(column)
                .setMessage("the cause")
                .build();

        assertThat(parse(FILE).describe(problem)).startsWith(place + ": ").endsWith("the cause");
    }

    private static AssayFile parse(String text) {
        return AssayFile.parse("assay.yml", text, ENVIRONMENT);
    }
}
