package dev.assay.cli.dbt;

/** A test cannot become a check that judges as dbt does. The message says why. */
final class Unconvertible extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unconvertible(String reason) {
        super(reason, null, false, false);
    }

    /** Returns the SQL, if it is all there: only dbt can render Jinja. */
    static String requireRendered(String setting, String sql) {
        if (sql.contains("{{") || sql.contains("{%") || sql.matches("(?s)\\s*(env_var|ref|var|source|doc)\\s*\\(.+")) {
            throw new Unconvertible("its " + setting + " holds Jinja, which only dbt can render");
        }
        return sql;
    }
}
