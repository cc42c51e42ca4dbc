package dev.assay.engine.guard;

/** A family of rules for quotes and comments. Sessions are set up so that the server follows the same ones. */
public enum SqlSyntax {
    MYSQL,
    POSTGRES,
    TRINO,
    /** Doris and StarRocks. */
    DORIS
}
