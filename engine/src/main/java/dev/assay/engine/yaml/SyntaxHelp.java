package dev.assay.engine.yaml;

import dev.assay.engine.check.Location;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Finds the everyday causes of YAML that does not parse. */
final class SyntaxHelp {
    private static final Pattern AFTER_DASH = Pattern.compile("(?md)^( *+-)\u00A0");
    private static final Pattern AFTER_KEY = Pattern.compile("(?md)^([^:'\"#\n]*+:)\u00A0");

    private SyntaxHelp() {}

    /** Refuses what YAML would misread, and mends the no-break spaces in the layout of text from a web page. */
    static String prepare(String file, String text) {
        StringBuilder mended = new StringBuilder(text.length());
        boolean indenting = true;
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            if (!StreamReader.isPrintable(character)) {
                throw new InvalidInput(
                        TextDecoder.locate(file, text, at),
                        String.format(
                                "The control character U+%04X cannot stand in YAML. Is this a text file?", character));
            }
            if (indenting && character == '\u3000') {
                throw new InvalidInput(
                        TextDecoder.locate(file, text, at),
                        "This line is not indented as YAML needs" + Hints.punctuation("\u3000"));
            }
            mended.appendCodePoint(indenting && character == '\u00A0' ? ' ' : character);
            indenting = character == '\n' || (indenting && (character == ' ' || character == '\u00A0'));
            at += Character.charCount(character);
        }
        return text.indexOf('\u00A0') < 0
                ? text
                : AFTER_KEY
                        .matcher(AFTER_DASH.matcher(mended).replaceAll("$1 "))
                        .replaceAll("$1 ");
    }

    /** The parser's {@code problem} at {@code place}, within the construct that began at {@code context}. */
    static InvalidInput explain(String text, String problem, Location place, Location context) {
        String line = line(text, place.line());
        String indentation =
                line.substring(0, line.length() - line.stripLeading().length());
        if (indentation.contains("\t") || problem.contains("TAB")) {
            return new InvalidInput(place, "YAML does not allow a tab here: use spaces");
        }
        if (line.startsWith("```")) {
            return new InvalidInput(place, "This is a Markdown code fence, which is no part of the YAML: remove it");
        }
        // A colon that was not seen as one shows only on a later line.
        for (int number : new int[] {place.line(), place.line() - 1, context.line()}) {
            String suspect = line(text, number);
            int colon = suspect.indexOf('：');
            if (colon >= 0
                    && !suspect.substring(0, colon).contains(": ")
                    && !suspect.stripLeading().startsWith("#")) {
                return new InvalidInput(
                        new Location(place.file(), number, colon + 1),
                        "This is not valid YAML" + Hints.punctuation("："));
            }
        }
        if (problem.contains("could not find expected ':'")) {
            return new InvalidInput(
                    context,
                    "This is not valid YAML: this line needs a ':' and a space after its key"
                            + Hints.punctuation(line(text, context.line())));
        }
        String hint = Hints.punctuation(line);
        return new InvalidInput(
                place, "This is not valid YAML: " + (hint.isEmpty() ? advice(problem, line, context) : problem + hint));
    }

    private static String advice(String problem, String line, Location context) {
        if (problem.contains("mapping values are not allowed")) {
            return "a ':' cannot stand here. The line above may lack its own ':', or this value may need quotes";
        }
        if (problem.contains("expected <block end>") || problem.contains("expected '<document start>'")) {
            return "this does not line up with the lines above, or follows a closing quote. Check the indentation";
        }
        if (problem.contains("unknown escape")) {
            return "in double quotes a backslash starts an escape. Use single quotes";
        }
        if (problem.contains("expected ','")) {
            return line.contains("${")
                    ? "inside [ ] or { }, a value with ${...} needs quotes"
                    : "the bracket opened on line " + context.line() + " is not closed, or a value in it needs quotes";
        }
        if (problem.contains("unexpected end of stream")) {
            return "the quote opened on line " + context.line() + " is never closed";
        }
        if (problem.contains("cannot start any token")) {
            return "a value that starts with @, % or ` needs quotes";
        }
        return problem;
    }

    private static String line(String text, int number) {
        return number < 1 ? "" : text.lines().skip(number - 1L).findFirst().orElse("");
    }
}
