package dev.assay.cli.up;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogExcerptTest {
    @Test
    void showsTheEndOfALogThatNoArrayCouldHold(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("master.log");
        try (RandomAccessFile sparse = new RandomAccessFile(log.toFile(), "rw")) {
            sparse.seek(3L << 30);
            sparse.write("\n{\"level\":\"ERROR\",\"message\":\"端口被占用\"}\n\tat a.Frame\nExiting\n"
                    .getBytes(StandardCharsets.UTF_8));
        }

        assertThat(LogExcerpt.of(log)).isEqualTo("The end of " + log + ":\n  端口被占用\n  Exiting");
    }
}
