package dev.assay.engine.sodacl;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Location;
import dev.assay.engine.check.TableName;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.YamlNode.Scalar;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the words, names and numbers of one line of SodaCL, and places errors within that line. */
final class Cursor {
    private static final int MAX_LINE = 10_000;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,3})?");

    private final Scalar line;
    private final String text;
    private int at;

    Cursor(Scalar line) {
        if (line.text().length() > MAX_LINE) {
            throw line.error("This line is longer than the limit of " + MAX_LINE + " characters");
        }
        this.line = line;
        this.text = line.text();
    }

    /** Where the next token starts. */
    int position() {
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    boolean atEnd() {
        return position() == text.length();
    }

    String rest() {
        return text.substring(position());
    }

    /** Moves past these words or symbols if all of them are next. */
    boolean accept(String phrase) {
        int start = at;
        for (String word : phrase.split(" ")) {
            boolean found = text.startsWith(word, position());
            at += word.length();
            if (!found
                    || (Character.isLetter(word.charAt(0)) && at < text.length() && continuesWord(text.charAt(at)))) {
                at = start;
                return false;
            }
        }
        return true;
    }

    /** Whether these words are next, without moving past them. */
    boolean sees(String phrase) {
        int start = at;
        boolean found = accept(phrase);
        at = start;
        return found;
    }

    void expect(String phrase) {
        if (!accept(phrase)) {
            throw expected("'" + phrase + "'");
        }
    }

    void expectEnd(String advice) {
        if (!atEnd()) {
            String punctuation = Hints.punctuation(rest());
            throw error(
                    position(),
                    "Did not expect " + Hints.quote(rest()) + (punctuation.isEmpty() ? advice : punctuation));
        }
    }

    Optional<String> accept(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position(), text.length());
        if (!matcher.lookingAt()) {
            return Optional.empty();
        }
        at = matcher.end();
        return Optional.of(matcher.group());
    }

    BigDecimal number() {
        int start = position();
        BigDecimal number = new BigDecimal(accept(NUMBER).orElseThrow(() -> expected("a number")));
        if (!Double.isFinite(number.doubleValue())) {
            throw error(start, "This number is too large");
        }
        if (text.startsWith(",", at) && at + 1 < text.length() && Character.isDigit(text.charAt(at + 1))) {
            throw error(start, "A comma in a number is ambiguous. Write 1000 or 0.5, with no grouping and a point");
        }
        return number;
    }

    Identifier identifier(String what) {
        return identifier(what, "");
    }

    /** One column, or several in brackets. */
    List<Identifier> columns() {
        if (!accept("(")) {
            return List.of(identifier("a column"));
        }
        List<Identifier> columns = new ArrayList<>();
        do {
            columns.add(identifier("a column"));
        } while (accept(","));
        closeColumns();
        return columns;
    }

    void closeColumns() {
        if (!accept(")")) {
            boolean word = !atEnd() && Character.isLetterOrDigit(text.charAt(at));
            throw word ? error(at, "Expected ')'. Put a name that holds a space in double quotes") : expected("')'");
        }
    }

    TableName table() {
        int start = position();
        List<Identifier> parts = new ArrayList<>();
        do {
            parts.add(identifier("a table", "."));
        } while (accept("."));
        if (parts.size() > 3) {
            throw error(start, "A table's name has at most three parts. Put a name that holds a dot in double quotes");
        }
        return new TableName(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1));
    }

    /** The name in {@code [name]}, if that is next. */
    Optional<String> filterName() {
        if (!accept("[")) {
            return Optional.empty();
        }
        int end = text.indexOf(']', at);
        String name = end < 0 ? "" : text.substring(at, end).strip();
        if (name.isEmpty()) {
            throw expected("a filter's name and ']'");
        }
        at = end + 1;
        return Optional.of(name);
    }

    InvalidInput expected(String what) {
        String found = atEnd() ? "the line ends" : "found " + Hints.quote(rest());
        return error(position(), "Expected " + what + ", but " + found + Hints.punctuation(rest()));
    }

    InvalidInput error(int offset, String message) {
        Location start = line.location();
        int column = start.column() + (line.plain() ? 0 : 1) + text.codePointCount(0, offset);
        return new InvalidInput(new Location(start.file(), start.line(), column), message);
    }

    private Identifier identifier(String what, String moreStops) {
        int start = position();
        if (accept("\"") || accept("`")) {
            return quoted(start);
        }
        while (at < text.length() && isBare(text.charAt(at)) && moreStops.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        if (at < text.length() && Hints.isLookAlike(text.charAt(at)) && !isSpace(text.charAt(at))) {
            throw error(
                    at,
                    "Cannot read " + Hints.quote(text) + Hints.punctuation(text.substring(at))
                            + ". If it is part of a name, put that name in double quotes");
        }
        if (at == start) {
            throw text.startsWith("'", at) ? error(at, "Put a name in double quotes, not single ones") : expected(what);
        }
        return Identifier.bare(text.substring(start, at));
    }

    private Identifier quoted(int start) {
        char quote = text.charAt(start);
        StringBuilder name = new StringBuilder();
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == quote && (at == text.length() || text.charAt(at) != quote)) {
                if (name.isEmpty()) {
                    throw error(start, "A name cannot be empty");
                }
                return new Identifier(
                        name.toString(), quote == '"' ? Identifier.Quote.DOUBLE : Identifier.Quote.BACKTICK);
            }
            name.append(next);
            at += next == quote ? 1 : 0;
        }
        throw error(start, "This quote is never closed");
    }

    private static boolean isBare(char character) {
        return !isSpace(character) && "<=>!()[],\"`'".indexOf(character) < 0 && !Hints.isLookAlike(character);
    }

    private static boolean continuesWord(char character) {
        return Character.isLetterOrDigit(character) || character == '_';
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
