package dev.assay.cli.records;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Duration;
import com.google.protobuf.Message;
import com.google.protobuf.Timestamp;
import dev.assay.v1.DataSource;
import dev.assay.v1.ListResultsRequest;
import dev.assay.v1.ListResultsResponse;
import dev.assay.v1.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrinterTest {
    private static final Result RESULT = Result.newBuilder()
            .setId(9_007_199_254L)
            .setCheckName("邮箱\u001b[2J\n\"x\"")
            .setExecutionDate(Timestamp.newBuilder().setSeconds(1_772_323_200))
            .setState(Result.State.FAIL)
            .setResultValue(12_000_000)
            .build();

    @Test
    void jsonHasEveryFieldInItsPlainForm() throws IOException {
        assertThat(print(true, List.of(), RESULT))
                .contains(
                        "\"id\": 9007199254,",
                        "\"check_name\": \"邮箱\\u001B[2J\\n\\\"x\\\"\"",
                        "\"execution_date\": \"2026-03-01T00:00:00Z\"",
                        "\"state\": \"fail\"",
                        "\"result_value\": 12000000,",
                        "\"segment\": \"\"",
                        "\"alert_list\": []");
    }

    @Test
    void absentValueIsNullRatherThanZero() throws IOException {
        assertThat(print(true, List.of(), RESULT.toBuilder().clearResultValue().build()))
                .contains("\"result_value\": null", "\"create_time\": null");
    }

    @Test
    void sourceHasItsDurationAsInTheFileAndNoPassword() throws IOException {
        DataSource source = DataSource.newBuilder()
                .setPassword("hidden")
                .setQueryTimeout(Duration.newBuilder().setSeconds(5400))
                .build();

        assertThat(print(true, List.of(), source))
                .contains("\"query_timeout\": \"1h30m\"")
                .doesNotContain("hidden");
    }

    @Test
    void noRecordsAreAnEmptyArray() throws IOException {
        assertThat(print(true, List.of())).isEqualTo("[]\n");
    }

    @Test
    void tableAlignsWideTextAndDropsTerminalEscapes() throws IOException {
        assertThat(print(false, List.of("check_name", "state"), RESULT)).isEqualTo("""
                CHECK_NAME    STATE
                邮箱 [2J "x"  fail
                """);
    }

    @Test
    void tableGivesACombiningAccentNoCell() throws IOException {
        Result accented = RESULT.toBuilder().setCheckName("cafe\u0301 is open").build();

        assertThat(print(false, List.of("check_name", "state"), accented))
                .isEqualTo("CHECK_NAME    STATE\ncafe\u0301 is open  fail\n");
    }

    @Test
    void pagesAreFollowedToTheLastEvenPastAnEmptyOne() throws IOException {
        List<Message> seen = new ArrayList<>();
        new Pages<>(ListResultsRequest.getDefaultInstance(), request -> {
                    ListResultsResponse.Builder reply = ListResultsResponse.newBuilder();
                    return switch (request.getPageToken()) {
                        case "" ->
                            reply.addResults(RESULT).setNextPageToken("b").build();
                        case "b" -> reply.setNextPageToken("c").build();
                        default -> reply.addResults(RESULT).build();
                    };
                })
                .forEach(seen::addAll);

        assertThat(seen).hasSize(2);
    }

    private static String print(boolean json, List<String> columns, Message... records) throws IOException {
        StringWriter out = new StringWriter();
        Printer printer = Printer.to(new PrintWriter(out), json, columns);
        printer.print(List.of(records));
        printer.finish();
        return out.toString();
    }
}
