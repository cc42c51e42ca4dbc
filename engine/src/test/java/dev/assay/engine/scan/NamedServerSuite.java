package dev.assay.engine.scan;

import dev.assay.testkit.TestServer;

/** The suite on the server in ASSAY_TEST_DIALECT_URL. Its name keeps it out of other runs than {@code bin/test dialect}. */
class NamedServerSuite extends ScanSuite {
    NamedServerSuite() {
        super(server(String.valueOf(System.getenv("ASSAY_TEST_DIALECT_URL"))));
    }

    private static TestServer server(String url) {
        return switch (url.replaceFirst(":.*", "")) {
            case "mysql", "starrocks", "doris" -> TestServer.MYSQL;
            case "postgres", "greenplum" -> TestServer.POSTGRES;
            case "trino" -> TestServer.TRINO;
            default -> throw new IllegalStateException("Set ASSAY_TEST_DIALECT_URL, and run bin/test dialect");
        };
    }
}
