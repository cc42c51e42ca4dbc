package dev.assay.engine.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL as the server would, and refuses the few spellings that two servers or modes read differently. */
final class SqlLexer {
    private static final Pattern NUMBER = Pattern.compile("(?:[0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?");
    private static final Pattern DOLLAR_QUOTE =
            Pattern.compile("\\$(?:[A-Za-z_\\x{80}-\\x{10FFFF}][\\w\\x{80}-\\x{10FFFF}]*+)?\\$");
    private static final Pattern LIMIT_HINT = Pattern.compile("(?i)MAX_EXECUTION_TIME|MAX_STATEMENT_TIME|SET_VAR");

    private final String sql;
    private final SqlSyntax syntax;
    /** Whether quotes are read as in MySQL. */
    private final boolean mysql;

    private int position;

    private SqlLexer(String sql, SqlSyntax syntax) {
        this.sql = sql;
        this.syntax = syntax;
        this.mysql = syntax == SqlSyntax.MYSQL || syntax == SqlSyntax.DORIS;
    }

    static List<Token> tokens(String sql, SqlSyntax syntax) {
        SqlLexer lexer = new SqlLexer(sql, syntax);
        List<Token> tokens = new ArrayList<>();
        for (String gap = lexer.gap(); lexer.position < sql.length(); gap = lexer.gap()) {
            int start = lexer.position;
            Token.Type type = lexer.advance();
            tokens.add(new Token(type, gap, sql.substring(start, lexer.position)));
        }
        return tokens;
    }

    private String gap() {
        StringBuilder gap = new StringBuilder();
        while (position < sql.length()) {
            char next = at(0);
            if (next == ' ' || (next >= '\t' && next <= '\r')) {
                gap.append(next);
                position++;
            } else if (startsLineComment()) {
                while (position < sql.length() && at(0) != '\n' && (mysql || at(0) != '\r')) {
                    position++;
                }
            } else if (sql.startsWith("/*", position)) {
                skipBlockComment();
                gap.append(' ');
            } else {
                break;
            }
        }
        return gap.toString();
    }

    private boolean startsLineComment() {
        boolean dashes = sql.startsWith("--", position);
        return switch (syntax) {
            case MYSQL -> at(0) == '#' || (dashes && at(2) <= ' ');
            case DORIS -> at(0) == '#' || dashes;
            case POSTGRES, TRINO -> dashes;
        };
    }

    private void skipBlockComment() {
        int start = position;
        position += 2;
        for (int depth = 1; depth > 0; ) {
            if (position >= sql.length()) {
                throw new RefusedSqlException("a comment is not closed");
            } else if (sql.startsWith("*/", position)) {
                depth--;
                position += 2;
            } else if (syntax == SqlSyntax.POSTGRES && sql.startsWith("/*", position)) {
                depth++;
                position += 2;
            } else {
                position++;
            }
        }
        String comment = sql.substring(start, position);
        if (mysql && (comment.startsWith("/*!") || comment.startsWith("/*M!"))) {
            throw new RefusedSqlException("the server would run the text of a /*! */ comment");
        }
        if (mysql && comment.startsWith("/*+") && LIMIT_HINT.matcher(comment).find()) {
            throw new RefusedSqlException("a hint may not change the time-out or other settings");
        }
    }

    private Token.Type advance() {
        char next = at(0);
        if (next == '\'') {
            skipQuoted(mysql);
            return Token.Type.STRING;
        } else if (next == '"' || (next == '`' && mysql)) {
            skipQuoted(mysql && next == '"');
            return Token.Type.NAME;
        } else if (syntax == SqlSyntax.POSTGRES && (next == 'e' || next == 'E') && at(1) == '\'') {
            position++;
            skipEscapeString();
            return Token.Type.STRING;
        } else if (!mysql && sql.regionMatches(true, position, "U&\"", 0, 3)) {
            throw new RefusedSqlException("write names without U& escapes");
        } else if (next == '$' && skipDollarQuoted()) {
            return Token.Type.STRING;
        } else if (skip(NUMBER)) {
            // Whether letters here start a new word, or an E string, depends on the server's version.
            if (!mysql && (at(0) == '$' || ((at(0) == 'e' || at(0) == 'E') && at(1) == '\''))) {
                throw new RefusedSqlException("put a space between a number and the text after it");
            }
            return Token.Type.NUMBER;
        } else if (isWordPart(next) && (mysql || next != '$')) {
            while (isWordPart(at(0))) {
                position++;
            }
            return Token.Type.WORD;
        } else if (next == '\\' || next < ' ' || next == '\177') {
            throw new RefusedSqlException("a backslash or a control character stands outside quotes");
        }
        position++;
        return Token.Type.SYMBOL;
    }

    private void skipQuoted(boolean backslashEscapes) {
        char quote = sql.charAt(position++);
        while (position < sql.length()) {
            if (backslashEscapes && at(0) == '\\') {
                if (quote == '"' && at(1) == '"') {
                    throw new RefusedSqlException("\\\" depends on the server's quoting mode; use single quotes");
                }
                position += 2;
            } else if (at(0) != quote) {
                position++;
            } else if (at(1) == quote) {
                position += 2;
            } else {
                position++;
                return;
            }
        }
        throw new RefusedSqlException("a quote (" + quote + ") is not closed");
    }

    // A string on the next line would continue this one, with its escapes, though it has no E of its own.
    private void skipEscapeString() {
        skipQuoted(true);
        int end = position;
        gap();
        if (at(0) == '\'') {
            throw new RefusedSqlException("join an E string and the next string with ||");
        }
        position = end;
    }

    private boolean skipDollarQuoted() {
        int start = position;
        if (!skip(DOLLAR_QUOTE)) {
            return false;
        }
        if (syntax != SqlSyntax.POSTGRES) {
            throw new RefusedSqlException("dollar quotes are allowed only on PostgreSQL");
        }
        String delimiter = sql.substring(start, position);
        int end = sql.indexOf(delimiter, position);
        if (end < 0) {
            throw new RefusedSqlException("a quote (" + delimiter + ") is not closed");
        }
        position = end + delimiter.length();
        return true;
    }

    private boolean skip(Pattern pattern) {
        Matcher matcher = pattern.matcher(sql).region(position, sql.length());
        boolean found = matcher.lookingAt();
        position = found ? matcher.end() : position;
        return found;
    }

    private char at(int ahead) {
        return position + ahead < sql.length() ? sql.charAt(position + ahead) : '\0';
    }

    private static boolean isWordPart(char next) {
        return next >= 128 || next == '_' || next == '$' || Character.isLetterOrDigit(next);
    }
}
