package dev.assay.engine.check;

/**
 * The name of a table or column. A bare name is resolved as the database would resolve it, and a quoted one is exact.
 *
 * @param name without quotes or escapes
 */
public record Identifier(String name, Quote quote) {
    /** How the name was written. Both kinds of quote mean the same on every engine. */
    public enum Quote {
        NONE,
        DOUBLE,
        BACKTICK
    }

    public static Identifier bare(String name) {
        return new Identifier(name, Quote.NONE);
    }

    public static Identifier exact(String name) {
        return new Identifier(name, Quote.DOUBLE);
    }

    public boolean quoted() {
        return quote != Quote.NONE;
    }

    /** Whether the two can name the same thing: letter case counts only when both are quoted. */
    public boolean resembles(Identifier other) {
        return (quoted() && other.quoted()) ? name.equals(other.name) : name.equalsIgnoreCase(other.name);
    }

    /** The name as SodaCL spells it. This is not SQL. */
    public String text() {
        return switch (quote) {
            case NONE -> name;
            case DOUBLE -> '"' + name.replace("\"", "\"\"") + '"';
            case BACKTICK -> '`' + name.replace("`", "``") + '`';
        };
    }
}
