package dev.assay.engine.guard;

import static dev.assay.engine.guard.SqlSyntax.MYSQL;
import static dev.assay.engine.guard.SqlSyntax.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlGuardTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM t",
                "drop table t",
                "CALL tidy()",
                "SET statement_timeout = 0",
                "EXPLAIN ANALYZE SELECT 1",
                "-- only this",
                "SELECT 1; DELETE FROM t",
                "SELECT 1 /* */; COMMIT",
                "SELECT 1) x, (SELECT 2",
                "SELECT 'open",
                "SELECT 1 /* open",
                "SELECT * FROM t INTO OUTFILE 'x'",
                "SELECT 1e0INTO copy",
                "SELECT 1.INTO copy",
                "SELECT \\NINTO copy",
                "WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone",
                "WITH x AS (SELECT 1) UPDATE t SET a = 1",
                "SELECT * FROM t FOR UPDATE",
                "SELECT * FROM t FOR/**/SHARE",
                "SELECT * FROM t LOCK IN SHARE MODE",
                "SELECT * FROM t FOR NO KEY UPDATE",
                "SELECT nextval('s')",
                "SELECT 1\0"
            })
    void refusedOnEveryEngine(String sql) {
        for (SqlSyntax syntax : SqlSyntax.values()) {
            // Only these two have sequences.
            if (!sql.contains("nextval") || syntax == MYSQL || syntax == POSTGRES) {
                assertRefused(sql, syntax);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM TABLE(shop.system.query(query => 'DELETE FROM t'))",
                "SELECT * FROM table /**/ (hive.\"system\".\"UNLOAD\" (input => TABLE(t), location => 'x'))",
                "SELECT * FROM TABLE(exclude_columns(TABLE(SELECT * FROM TABLE(system.procedure('x')))))",
                "WITH SESSION query_max_run_time = '9d' SELECT 1",
                "SELECT 1 /* /* */ ; DELETE FROM t -- */",
                "SELECT E'\\'; DELETE FROM t -- '",
                "SELECT $$ ; DELETE FROM t $$"
            })
    void refusedOnTrino(String sql) {
        assertRefused(sql, SqlSyntax.TRINO);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM TABLE(sequence(1, 3))",
                "SELECT * FROM TABLE(exclude_columns(input => TABLE(shop.t), columns => DESCRIPTOR(a)))",
                "WITH session AS (SELECT 'a\\') SELECT filter(ARRAY[1], x -> x > 0) FROM session, \"t$files\""
            })
    void admittedOnTrino(String sql) {
        assertThat(SqlGuard.query(sql, SqlSyntax.TRINO)).isEqualTo(sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM FILES('path' = 'x')",
                "SELECT * FROM query('catalog' = 'shop', 'query' = 'DELETE FROM t')",
                "SELECT /*+ SET_VAR(query_timeout = 9999) */ 1",
                "SELECT 1--'\n INTO OUTFILE 'x' -- '"
            })
    void refusedOnDorisAndStarRocks(String sql) {
        assertRefused(sql, SqlSyntax.DORIS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 /*! INTO OUTFILE 'x' */",
                "SELECT 1 /*M!100100 INTO OUTFILE 'x' */",
                "SELECT /*+ MAX_EXECUTION_TIME(0) */ 1",
                "SELECT /*+ set_var(sql_mode='') */ 1",
                "SET STATEMENT max_statement_time = 0 FOR SELECT 1",
                "SELECT GET_LOCK('a', 1)",
                "SELECT `load_file` ('x')",
                "SELECT 1--1; DELETE FROM t",
                "SELECT '\\''; DELETE FROM t -- '",
                "SELECT \"\\\"; DELETE FROM t -- \"",
                "SELECT 1 /* /* */ ; DELETE FROM t -- */",
                "SELECT 1 --/**/ '\n INTO OUTFILE '",
                "SELECT $$ ' $$ INTO x -- '"
            })
    void refusedOnMySql(String sql) {
        assertRefused(sql, MYSQL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT set_config('statement_timeout', '0', false)",
                "SELECT pg_catalog.\"set_config\"('a', 'b', true)",
                "SELECT U&\"set\\005fconfig\"('a', 'b', true)",
                "SELECT pg_advisory_lock(1)",
                "SELECT (1).pg_terminate_backend",
                "SELECT query_to_xml('select 1', true, true, '')",
                "SELECT dblink_exec('x')",
                "SELECT '\\'; COMMIT; --'",
                "SELECT E'\\''; COMMIT; --'",
                "SELECT $a$ ' $a$; COMMIT; --'",
                "SELECT a$b$; COMMIT; --$b$",
                "SELECT E'a'\n'\\''; COMMIT; --'",
                "SELECT 1 --\r; COMMIT",
                "SELECT 1 # 2; COMMIT",
                "SELECT 1e'\\''; COMMIT; --'"
            })
    void refusedOnPostgres(String sql) {
        assertRefused(sql, POSTGRES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'a; DELETE FROM t', \"update\", t.delete, updated_at, 邮箱 FROM t", "(SELECT 1) UNION (SELECT 2)",
                "WITH x AS (SELECT 1)\nSELECT * FROM x",
                        "SELECT SUBSTRING(a FROM 1 FOR 2), INSERT(a, 1, 1, 'it''s') FROM t",
                "SELECT 1.5e-3, a - -1, lo_orderkey FROM t"
            })
    void readingQueriesComeBackUnchanged(String sql) {
        assertThat(SqlGuard.query(sql, MYSQL)).isEqualTo(sql);
        assertThat(SqlGuard.query(sql, POSTGRES)).isEqualTo(sql);
    }

    @Test
    void commentsAndTheFinalSemicolonAreDropped() {
        assertThat(SqlGuard.query("# why\nSELECT/*+ BKA(t) */1; -- done", MYSQL))
                .isEqualTo("SELECT 1");
        assertThat(SqlGuard.query("SELECT/* a /* ; */ b */$x$;$x$;", POSTGRES)).isEqualTo("SELECT $x$;$x$");
        assertThat(SqlGuard.expression("a = 1 OR b IN (1, 2) -- note", MYSQL)).isEqualTo("(a = 1 OR b IN (1, 2))");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a = 1) OR (b = 2", "a, b", "a = 1; COMMIT", "(a = 1", " "})
    void expressionCannotLeaveItsParentheses(String sql) {
        assertThatThrownBy(() -> SqlGuard.expression(sql, POSTGRES)).isInstanceOf(RefusedSqlException.class);
    }

    @Test
    void sizeAndNestingAreLimited() {
        assertRefused("SELECT " + "(".repeat(201) + "1" + ")".repeat(201), MYSQL);
        assertRefused("SELECT " + "1".repeat(1_000_000), MYSQL);
    }

    @Test
    void outerFunctionMustBeTheWholeExpression() {
        assertThat(SqlGuard.outerFunction("SUM(a - COALESCE(b, 0))", MYSQL)).isEqualTo("sum");
        assertThat(SqlGuard.outerFunction("SUM(a) / SUM(b)", MYSQL)).isEmpty();
        assertThat(SqlGuard.outerFunction("SUM(a) OVER ()", MYSQL)).isEmpty();
    }

    private static void assertRefused(String sql, SqlSyntax syntax) {
        assertThatThrownBy(() -> SqlGuard.query(sql, syntax)).isInstanceOf(RefusedSqlException.class);
    }
}
