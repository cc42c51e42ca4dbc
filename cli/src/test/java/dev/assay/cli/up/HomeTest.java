package dev.assay.cli.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
    @TempDir
    Path root;

    @Test
    void nativeCommandFindsTheCheckoutAroundIt() throws IOException {
        create("bin/provide");
        create("pom.xml");
        Path master = create("master-svc/target/assay-master-1.0-runner");

        Home home = Home.around(create("cli-native/target/assay-runner")).orElseThrow();

        assertThat(home.nativeImage("master-svc")).contains(master);
        assertThat(home.isNativeArchive()).isFalse();
    }

    @Test
    void nativeCommandFindsTheArchiveAroundIt() throws IOException {
        create("bin/provide");
        Path master = create("lib/master-svc/assay-master-runner");

        Home home = Home.around(create("lib/cli/assay")).orElseThrow();

        assertThat(home.nativeImage("master-svc")).contains(master);
        assertThat(home.isNativeArchive()).isTrue();
        assertThatThrownBy(() -> Service.requireBuilt(home, true))
                .hasMessageContaining("lacks worker-svc, monitor-svc, ui-bff");
    }

    @Test
    void archiveOfJarsSendsNobodyToMaven() {
        assertThatThrownBy(() -> Service.requireBuilt(new Home(root), true))
                .hasMessageContaining("use the native archive")
                .hasMessageNotContaining("mvn");
    }

    private Path create(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        assertThat(Files.createFile(file).toFile().setExecutable(true)).isTrue();
        return file;
    }
}
