package dev.assay.master.template;

import dev.assay.engine.dialect.Dialect;
import dev.assay.v1.TemplateParameter;

/** What fills one blank. A column is a name from the catalog, and a number is plain digits. */
record Value(TemplateParameter.Kind kind, String text, String sql) {
    static Value of(TemplateParameter.Kind kind, String text, Dialect dialect) {
        return new Value(
                kind,
                text,
                switch (kind) {
                    case COLUMN -> dialect.quote(text);
                    // After a minus in the template, a bare -5 would start a comment.
                    case NUMBER -> text.startsWith("-") ? "(" + text + ")" : text;
                    case TEXT, KIND_UNSPECIFIED, UNRECOGNIZED -> dialect.literal(text);
                });
    }

    static Value table(String database, String table, Dialect dialect) {
        return new Value(TemplateParameter.Kind.COLUMN, table, dialect.quote(database, table));
    }

    boolean isNumber() {
        return kind == TemplateParameter.Kind.NUMBER;
    }

    boolean isText() {
        return kind == TemplateParameter.Kind.TEXT;
    }
}
