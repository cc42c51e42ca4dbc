package dev.assay.engine.guard;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Admits users' SQL. Always run the text that it returns: that has no comments, so it can stand inside other SQL and
 * hides nothing from the guard. It cannot see into a view or a stored function; only a SELECT-only account covers those.
 */
public final class SqlGuard {
    private static final int MAX_LENGTH = 1_000_000;
    private static final int MAX_DEPTH = 200;
    private static final Set<String> QUERY_STARTS = Set.of("select", "with", "values", "table");
    private static final Set<String> WRITES = Set.of("insert", "update", "delete");
    private static final Pattern MYSQL_FUNCTIONS = Pattern.compile(
            "get_lock|release_(all_)?locks?|load_file|nextval|setval|sys_(exec|eval)|service_get_\\w+_locks"
                    + "|(group_replication|asynchronous_connection_failover|version_tokens|keyring|audit_log|spider)_\\w+");
    // These change settings or the server, take locks that outlive the query, read files, or run SQL given as text.
    private static final Pattern POSTGRES_FUNCTIONS = Pattern.compile("set_config|nextval|setval|dblink(_\\w+)?"
            + "|lo_(import|export|creat|create|unlink|put|from_bytea|open)|(query|cursor)_to_xml\\w*"
            + "|ts_stat|ts_rewrite|crosstab[0-9]?|connectby|xpath_table|(brin_(de)?summarize|gin_clean)_\\w+"
            + "|pg_((try_)?advisory|read|ls|file|create|copy|drop|logical|replication_origin|backup|wal_replay|log)_\\w+"
            + "|pg_(terminate_backend|cancel_backend|reload_conf|rotate_logfile\\w*|notify|promote|switch_wal|stat_file"
            + "|(start|stop)_backup|stat_\\w*reset\\w*|replication_slot_advance|import_system_collations)");
    // Table functions that read files or other servers, or pass a text on to one as SQL.
    private static final Pattern DORIS_FUNCTIONS =
            Pattern.compile("files?|s3|hdfs|local|http(_stream|_request)?|(native_)?query|group_commit");
    // Any other table function belongs to a connector, and may write files or pass SQL on to its database.
    private static final Set<String> TRINO_TABLE_FUNCTIONS = Set.of("sequence", "exclude_columns", "table_changes");

    private SqlGuard() {}

    /** One query that only reads, without its comments and final semicolon. */
    public static String query(String sql, SqlSyntax syntax) {
        List<Token> tokens = read(sql, syntax);
        Token first =
                tokens.stream().filter(token -> !token.is("(")).findFirst().orElse(Token.NONE);
        if (first.type() != Token.Type.WORD || !QUERY_STARTS.contains(first.name())) {
            throw new RefusedSqlException("only a query may run, and this starts with " + first.text());
        }
        check(tokens, syntax, false);
        return text(tokens);
    }

    /** One expression, without its comments, and in parentheses so that it stays one unit. */
    public static String expression(String sql, SqlSyntax syntax) {
        List<Token> tokens = read(sql, syntax);
        check(tokens, syntax, true);
        return "(" + text(tokens) + ")";
    }

    /** Every word and quoted name in admitted SQL, in lower case. The columns that it reads by name are among them. */
    public static Set<String> names(String sql, SqlSyntax syntax) {
        return SqlLexer.tokens(sql, syntax).stream()
                .map(Token::name)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** In lower case, the function whose one call is the whole of an expression. Empty if it is anything else. */
    public static String outerFunction(String sql, SqlSyntax syntax) {
        List<Token> tokens = read(sql, syntax);
        if (tokens.size() < 3
                || tokens.get(0).type() != Token.Type.WORD
                || !tokens.get(1).is("(")) {
            return "";
        }
        int end = 1;
        for (int depth = 1; depth > 0 && end + 1 < tokens.size(); ) {
            Token token = tokens.get(++end);
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        }
        return end == tokens.size() - 1 ? tokens.get(0).name() : "";
    }

    private static List<Token> read(String sql, SqlSyntax syntax) {
        if (sql.length() > MAX_LENGTH) {
            throw new RefusedSqlException("it is longer than " + MAX_LENGTH + " characters");
        }
        if (sql.indexOf('\0') >= 0) {
            throw new RefusedSqlException("it contains a NUL character");
        }
        List<Token> tokens = SqlLexer.tokens(sql, syntax);
        int end = tokens.size();
        while (end > 0 && tokens.get(end - 1).is(";")) {
            end--;
        }
        if (end == 0) {
            throw new RefusedSqlException("it is empty");
        }
        return tokens.subList(0, end);
    }

    private static void check(List<Token> tokens, SqlSyntax syntax, boolean expression) {
        int depth = 0;
        for (int index = 0; index < tokens.size(); index++) {
            Token token = tokens.get(index);
            Token previous = index > 0 ? tokens.get(index - 1) : Token.NONE;
            Token next = index + 1 < tokens.size() ? tokens.get(index + 1) : Token.NONE;
            depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
            refuseIf(depth < 0, "a closing bracket has no opening one");
            refuseIf(depth > MAX_DEPTH, "brackets nest deeper than " + MAX_DEPTH);
            refuseIf(token.is(";"), "a second statement follows the semicolon");
            refuseIf(expression && depth == 0 && token.is(","), "a comma makes it more than one expression");
            checkKeyword(previous, token, next);
            checkFunction(previous, token, next, syntax);
            if (syntax == SqlSyntax.TRINO) {
                checkTrino(tokens.subList(index, tokens.size()));
            }
        }
        refuseIf(depth > 0, "a bracket is not closed");
    }

    private static void checkKeyword(Token previous, Token token, Token next) {
        refuseIf(token.is("into"), "INTO would write the result somewhere");
        boolean locks = token.is("for") && (next.is("update") || next.is("share") || next.is("key") || next.is("no"));
        refuseIf(locks || (token.is("lock") && next.is("in")), "a check may not lock rows");
        boolean stringFunction = token.is("insert") && next.is("(");
        if (token.type() == Token.Type.WORD && WRITES.contains(token.name()) && !previous.is(".") && !stringFunction) {
            throw new RefusedSqlException(token.text() + " would change data; if it is a column's name, quote it");
        }
    }

    private static void checkFunction(Token previous, Token token, Token next, SqlSyntax syntax) {
        // PostgreSQL also calls a function of one argument when it is written as a field.
        boolean refused = switch (syntax) {
            case MYSQL -> next.is("(") && MYSQL_FUNCTIONS.matcher(token.name()).matches();
            case POSTGRES ->
                (next.is("(") || previous.is("."))
                        && POSTGRES_FUNCTIONS.matcher(token.name()).matches();
            case DORIS -> next.is("(") && DORIS_FUNCTIONS.matcher(token.name()).matches();
            case TRINO -> false;
        };
        if (refused) {
            throw new RefusedSqlException("the function " + token.name() + " does more than read tables");
        }
    }

    private static void checkTrino(List<Token> rest) {
        if (at(rest, 0).is("with") && at(rest, 1).is("session")) {
            // Unless it is a named query that is called session.
            refuseIf(!at(rest, 2).is("as") && !at(rest, 2).is("("), "WITH SESSION could change the time-out");
        } else if (at(rest, 0).is("table") && at(rest, 1).is("(")) {
            int last = 2;
            while (at(rest, last + 1).is(".")) {
                last += 2;
            }
            String name = at(rest, last).name();
            refuseIf(
                    at(rest, last + 1).is("(") && !TRINO_TABLE_FUNCTIONS.contains(name),
                    "the table function " + name + " may do more than read tables");
        }
    }

    private static Token at(List<Token> tokens, int index) {
        return index < tokens.size() ? tokens.get(index) : Token.NONE;
    }

    private static String text(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        Token previous = Token.NONE;
        Token beforePrevious = Token.NONE;
        for (Token token : tokens) {
            // In MySQL two minus signs start a comment once a blank follows, and a removed comment leaves one.
            boolean dashes =
                    beforePrevious.is("-") && previous.is("-") && previous.gap().isEmpty();
            refuseIf(dashes && !token.gap().isEmpty(), "put a space between two minus signs");
            text.append(text.isEmpty() ? "" : token.gap()).append(token.text());
            beforePrevious = previous;
            previous = token;
        }
        refuseIf(previous.is("-"), "it ends in a minus sign");
        return text.toString();
    }

    private static void refuseIf(boolean condition, String reason) {
        if (condition) {
            throw new RefusedSqlException(reason);
        }
    }
}
