package dev.assay.master.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.rpc.Problems;
import dev.assay.v1.DataSource;
import dev.assay.v1.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFormTest {
    @ParameterizedTest
    @CsvSource({
        "MYSQL, TYPE_UNSPECIFIED, RDS, 3306",
        "POSTGRES, MPP, MPP, 5432",
        "TRINO, TYPE_UNSPECIFIED, DATALAKE, 8080",
        "STARROCKS, TYPE_UNSPECIFIED, MPP, 9030",
        "DORIS, MPP, MPP, 9030"
    })
    void typeAndPortFollowTheEngine(DataSource.Engine engine, DataSource.Type given, DataSource.Type type, int port) {
        Problems problems = new Problems();

        DataSource source =
                SourceForm.checked(trino().setEngine(engine).setType(given).build(), problems);

        assertThat(problems.list()).isEmpty();
        assertThat(source.getType()).isEqualTo(type);
        assertThat(source.getPort()).isEqualTo(port);
    }

    @Test
    void settingsThatTheEngineCannotUseAreRefusedByField() {
        assertThat(refused(trino().setType(DataSource.Type.RDS))).containsExactly("type");
        assertThat(refused(trino().clearCatalog())).containsExactly("catalog");
        assertThat(refused(trino().setPassword("secret").setTls(DataSource.Tls.DISABLED)))
                .containsExactly("tls");
        assertThat(refused(trino().setEngine(DataSource.Engine.MYSQL).setPasswordIsToken(true)))
                .containsExactly("password_is_token");
    }

    @Test
    void storedPasswordIsNotSentAsAToken() {
        assertThat(SourceForm.movesPassword(
                        trino().build(), trino().setPasswordIsToken(true).build()))
                .isTrue();
    }

    private static DataSource.Builder trino() {
        return DataSource.newBuilder()
                .setName("lake")
                .setEngine(DataSource.Engine.TRINO)
                .setHost("localhost")
                .setUser("reader")
                .setCatalog("iceberg");
    }

    private static List<String> refused(DataSource.Builder source) {
        Problems problems = new Problems();
        DataSource checked = SourceForm.checked(source.build(), problems);
        assertThat(checked.getName()).isEqualTo(source.getName());
        return problems.list().stream().map(Problem::getField).toList();
    }
}
