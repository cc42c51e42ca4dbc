package dev.assay.metadata.message;

import static java.util.stream.Collectors.joining;

import dev.assay.metadata.database.Texts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with Mustache's variables and sections, over a fixed list of names. It has no expressions, loops or includes, so
 * it cannot run code, and all that can be wrong with it shows when it is parsed.
 */
public final class MessageTemplate {
    private static final int MAX_LENGTH = 2000;
    private static final int MAX_QUOTED_LENGTH = 40;
    // Other languages' openers are matched too, so that their users get an error and not a message full of braces.
    private static final Pattern TAG = Pattern.compile("\\{\\{\\s*+([#^/]?)([^{}]*+)}}|\\{\\{|\\$\\{|\\{%");

    /** A stretch of a rendered template: the author's own text if {@code variable} is null, else a value. */
    public record Piece(String text, @Nullable Variable variable) {}

    private record Section(Variable variable, boolean isInverted, int position) {}

    private record Part(Piece piece, List<Section> within) {}

    private static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed(String message) {
            super(message);
        }
    }

    private final List<Part> parts;

    private MessageTemplate(List<Part> parts) {
        this.parts = parts;
    }

    /** Why a template cannot work, worded to follow its field's name. An empty one stands for the default message. */
    public static Optional<String> problem(String template) {
        try {
            parse(template);
            return Optional.empty();
        } catch (Malformed e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    /** Nothing, which means the default message, if the template cannot work or has nothing to say of these values. */
    public static Optional<List<Piece>> render(String template, Function<Variable, String> values) {
        try {
            List<Piece> pieces = parse(template).fill(values);
            return pieces.stream().allMatch(piece -> piece.text().isBlank()) ? Optional.empty() : Optional.of(pieces);
        } catch (Malformed e) {
            return Optional.empty();
        }
    }

    /** The author's text and the link as they are, and all other values through {@code defuse}. */
    public static String join(List<Piece> pieces, UnaryOperator<String> defuse) {
        StringBuilder text = new StringBuilder();
        // Neighbouring values are defused as one, since two harmless halves can make a link.
        StringBuilder values = new StringBuilder();
        for (Piece piece : pieces) {
            if (piece.variable() == null || piece.variable() == Variable.URL) {
                text.append(defuse.apply(values.toString())).append(piece.text());
                values.setLength(0);
            } else {
                values.append(piece.text());
            }
        }
        return text + defuse.apply(values.toString());
    }

    private List<Piece> fill(Function<Variable, String> values) {
        return parts.stream()
                .filter(part -> part.within().stream()
                        .allMatch(section -> values.apply(section.variable()).isEmpty() == section.isInverted()))
                .map(Part::piece)
                .map(piece ->
                        piece.variable() == null ? piece : new Piece(values.apply(piece.variable()), piece.variable()))
                .filter(piece -> !piece.text().isEmpty())
                .toList();
    }

    private static MessageTemplate parse(String template) {
        if (template.codePointCount(0, template.length()) > MAX_LENGTH) {
            throw new Malformed("may have at most " + MAX_LENGTH + " characters");
        }
        String text = template.replace("\r\n", "\n").replace("\uFEFF", "").stripTrailing();
        List<Part> parts = new ArrayList<>();
        Deque<Section> open = new ArrayDeque<>();
        Matcher tag = TAG.matcher(text);
        int end = 0;
        while (tag.find()) {
            parts.add(new Part(new Piece(text.substring(end, tag.start()), null), List.copyOf(open)));
            end = tag.end();
            Variable variable = variable(text, tag);
            switch (tag.group(1)) {
                case "#", "^" -> open.push(new Section(variable, tag.group(1).equals("^"), tag.start()));
                case "/" -> {
                    if (open.isEmpty() || open.pop().variable() != variable) {
                        throw malformed(text, tag.start(), "closes " + variable.spelling() + ", which is not open");
                    }
                }
                default -> parts.add(new Part(new Piece("", variable), List.copyOf(open)));
            }
        }
        if (!open.isEmpty()) {
            Section section = open.pop();
            throw malformed(
                    text,
                    section.position(),
                    "lacks the {{/" + section.variable().spelling() + "}} to a section");
        }
        parts.add(new Part(new Piece(text.substring(end), null), List.of()));
        return new MessageTemplate(parts);
    }

    private static Variable variable(String text, Matcher tag) {
        if (tag.group(2) == null) {
            throw malformed(text, tag.start(), "has " + tag.group() + ", but a variable is written {{check_name}}");
        }
        String name = tag.group(2).strip();
        return Variable.named(name)
                .orElseThrow(() -> malformed(
                        text,
                        tag.start(),
                        "has the unknown variable `" + Texts.cut(name, MAX_QUOTED_LENGTH) + "`; the variables are "
                                + Arrays.stream(Variable.values())
                                        .map(Variable::spelling)
                                        .collect(joining(", "))));
    }

    private static Malformed malformed(String text, int position, String problem) {
        long line =
                1 + text.substring(0, position).chars().filter(c -> c == '\n').count();
        return new Malformed("on line " + line + " " + problem);
    }
}
