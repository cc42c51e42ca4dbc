package dev.assay.engine.scan;

import dev.assay.engine.source.SourceEngine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Respells the few forms of CREATE TABLE and INSERT that the suites use, for engines that lack them. */
final class Fixtures {
    private static final Pattern QUOTED_NAME = Pattern.compile("\"((?:[^\"]|\"\")*)\"");

    private Fixtures() {}

    static String translate(String sql, SourceEngine engine) {
        return switch (engine) {
            case MYSQL, POSTGRES -> sql;
            case TRINO -> sql.replace(" PRIMARY KEY", "").replace(" TEXT", " VARCHAR");
            case STARROCKS, DORIS -> forDoris(sql);
        };
    }

    private static String forDoris(String sql) {
        String respelled = QUOTED_NAME
                .matcher(sql)
                .replaceAll(name -> Matcher.quoteReplacement(
                        "`" + name.group(1).replace("\"\"", "\"").replace("`", "``") + "`"))
                .replace("\\", "\\\\")
                .replace(" PRIMARY KEY", "")
                .replace(" TEXT", " VARCHAR(65533)")
                .replace("DOUBLE PRECISION", "DOUBLE")
                .replaceAll("(DATE|TIMESTAMP) '", "'");
        return sql.startsWith("CREATE TABLE")
                ? respelled + " DISTRIBUTED BY RANDOM BUCKETS 1 PROPERTIES ('replication_num' = '1')"
                : respelled;
    }
}
