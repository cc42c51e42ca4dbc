package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a native image loses most easily, on every driver: TLS, Chinese text, time zones and each kind of value. */
@ExtendWith(SharedInstallation.class)
class DriversTest {
    private static final String[] ORDERS = {
        "CREATE TABLE orders (\"城市\" VARCHAR(20), \"金额\" DECIMAL(8, 2), \"日期\" DATE, placed TIMESTAMP(6))", """
        INSERT INTO orders VALUES ('上海', 10.50, DATE '2026-03-01', TIMESTAMP '2026-03-01 23:30:00'),
          ('北京', 4.25, DATE '2026-03-01', TIMESTAMP '2026-03-01 00:30:00'),
          ('火星', 100.00, DATE '2026-03-02', TIMESTAMP '2026-03-02 00:30:00')"""
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void workerChecksAChineseTableOverVerifiedTls(TestServer engine, Installation installation)
            throws IOException, SQLException {
        try (SecureSource source = SecureSource.create(engine)) {
            source.execute(ORDERS);
            String dataset = source.name() + "." + source.schema() + ".orders";
            installation
                    .apply("""
                    data_sources:
                      - {name: %s, engine: %s, host: 127.0.0.1, port: %d, user: %s, password: "%s", catalog: "%s",
                         db_name: %s, tls: verify, ca_cert: "%s"}
                    datasets:
                      - name: %s
                        is_active: false
                        time_zone: Asia/Shanghai
                        schedule_interval: "@daily"
                        checks:
                          - name: 1 当日金额
                            check_yml: |
                              sum(金额) > 0:
                                filter: placed >= DATE '${ds}' AND placed < DATE '${ds}' + INTERVAL '1' DAY
                          - name: 2 城市
                            check_yml: |
                              invalid_count(城市) = 0:
                                valid values: [上海, 北京]
                    """.formatted(
                                    source.name(),
                                    engine,
                                    source.port(),
                                    source.user(),
                                    source.password(),
                                    source.catalog(),
                                    source.schema(),
                                    source.authority().replace("\n", "\\n"),
                                    dataset))
                    .expect(0);

            Command run = installation
                    .assay("run", dataset, "--date", "2026-03-01", "--wait", "--json")
                    .expect(2);

            assertThat(run.records().stream()
                            .map(result -> result.get("check_name").asText() + " = "
                                    + result.get("result_value").doubleValue()))
                    .containsExactlyInAnyOrder("1 当日金额 = 14.75", "2 城市 = 1.0");
            assertThat(run.column("execution_date")).containsOnly("2026-02-28T16:00:00Z");
        }
    }

    @ParameterizedTest
    @EnumSource
    void scanReadsChineseFilesAndTrustsOnlyTheNamedAuthority(TestServer engine) throws IOException, SQLException {
        try (SecureSource source = SecureSource.create(engine)) {
            source.execute(ORDERS);
            Path configuration = Files.writeString(folder.resolve("配置.yml"), """
                    data_source shop: {type: %s, host: 127.0.0.1, port: %d, username: %s, password: "${PASSWORD}", %s,
                      sslmode: verify-full, sslrootcert: 证书.pem}
                    """.formatted(
                            engine.name().toLowerCase(Locale.ROOT),
                            source.port(),
                            source.user(),
                            engine == TestServer.TRINO
                                    ? "catalog: iceberg, schema: " + source.name()
                                    : "database: " + source.name()));
            Path checks = Files.writeString(folder.resolve("检查.yml"), """
                    checks for orders:
                      - sum(金额) = 114.75
                      - invalid_count(城市) = 0:
                          valid values: [上海, "${CITY}"]
                      - freshness(placed) < 1d
                    """);
            Path results = folder.resolve("结果.json");
            Path report = folder.resolve("报告.xml");
            String[] scan = {
                "scan",
                "-d",
                "shop",
                "-c",
                configuration.toString(),
                "-v",
                "CITY=北京",
                "--samples",
                "-srf",
                results.toString(),
                "--junit",
                report.toString(),
                checks.toString()
            };
            Map<String, String> environment = Map.of("PASSWORD", source.password(), "TZ", "Asia/Shanghai");

            Files.writeString(folder.resolve("证书.pem"), source.authority());
            Command trusted = Command.run(environment, Command.ASSAY, scan).expect(2);

            assertThat(new ObjectMapper()
                            .readTree(results.toFile())
                            .get("checks")
                            .findValuesAsText("outcome"))
                    .containsExactlyInAnyOrder("pass", "fail", "fail");
            assertThat(trusted.out()).contains("火星", "100.00", "2026-03-02");
            assertThat(report).content().contains("sum(金额)");

            Files.writeString(
                    folder.resolve("证书.pem"),
                    Files.readString(
                            Path.of(Authority.create(folder.resolve("stranger")).certificate())));
            Command refused = Command.run(environment, Command.ASSAY, scan).expect(3);

            assertThat(refused.out() + refused.err()).contains("certificate");
        }
    }
}
