package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssayTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void helpListsEverySubcommand() {
        assertThat(execute("--help")).isZero();
        Assay.SUBCOMMANDS.forEach(name -> assertThat(out.toString()).containsPattern("(?m)^  " + name + " "));
    }

    @Test
    void versionIsTheBuilds() throws IOException {
        assertThat(execute("--version")).isZero();
        assertThat(out.toString()).matches("assay \\d\\S+\n");
        assertThat(Files.readString(Path.of("pom.xml")))
                .contains("<version>" + out.toString().strip().substring(6) + "<");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            assay doc              | doctor
            bin/assay up --de      | --demo
            assay get resu         | results
            assay scan -d a --juni | --junit
            assay bench disp       | dispatch
            """)
    void bashCompletes(String line, String expected) throws IOException, InterruptedException {
        assertThat(execute("completion")).isZero();
        Process bash = new ProcessBuilder("bash")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (Writer input = bash.outputWriter(UTF_8)) {
            input.write(out + "\nCOMP_LINE='" + line + "'\n" + """
                    COMP_WORDS=($COMP_LINE) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                    _complete_assay
                    echo ${COMPREPLY[*]}
                    """);
        }
        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo(expected);
        assertThat(bash.waitFor()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aply                                 | assay apply
            apply                                | --file
            apply -f absent.yml                  | no such file
            get reslts                           | RESULTS
            get tasks --history                  | only to results
            run                                  | DATASET
            run a.b.c --from 2026-01-01          | both --from and --to
            run a.b.c --date 1 --from 2 --to 3   | either --date
            run a.b.c --date=                    | --date is empty
            up --port 65530                      | --port must be from 1 to 65526
            up --port eighty                     | --port
            up --demo --workers 0                | --workers must be from 1
            """)
    void mistakeInUsageIsNamedAndNeverLooksLikeAVerdict(String line, String cause) {
        assertThat(execute(line.split(" "))).isEqualTo(3);
        assertThat(err.toString()).contains(cause).doesNotContain("\tat ");
        assertThat(out.toString()).isEmpty();
    }

    private int execute(String... arguments) {
        return Assay.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }
}
