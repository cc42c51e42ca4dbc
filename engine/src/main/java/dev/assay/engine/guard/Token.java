package dev.assay.engine.guard;

import java.util.Locale;

/** A piece of SQL, with the blanks before it. Comments count as blanks. */
record Token(Type type, String gap, String text) {
    enum Type {
        WORD,
        /** A quoted identifier. In MySQL, text in double quotes is one or not, depending on the server's mode. */
        NAME,
        STRING,
        NUMBER,
        SYMBOL
    }

    static final Token NONE = new Token(Type.SYMBOL, "", "");

    /** Whether this is the given symbol or keyword. */
    boolean is(String expected) {
        return (type == Type.WORD || type == Type.SYMBOL) && text.equalsIgnoreCase(expected);
    }

    /** In lower case and without quotes, or empty if this names nothing. */
    String name() {
        return switch (type) {
            case WORD -> text.toLowerCase(Locale.ROOT);
            case NAME -> text.substring(1, text.length() - 1).toLowerCase(Locale.ROOT);
            case STRING, NUMBER, SYMBOL -> "";
        };
    }
}
