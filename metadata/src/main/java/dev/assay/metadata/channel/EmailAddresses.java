package dev.assay.metadata.channel;

import java.util.regex.Pattern;

/** The addresses that alerts can go to: a bare {@code name@host}, with nothing that could extend a mail header. */
public final class EmailAddresses {
    private static final int MAX_LENGTH = 254;
    private static final String WORD = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+";
    private static final String LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?";
    private static final Pattern ADDRESS =
            Pattern.compile(WORD + "(?:\\." + WORD + ")*@" + LABEL + "(?:\\." + LABEL + ")*");

    private EmailAddresses() {}

    public static boolean isValid(String address) {
        return address.length() <= MAX_LENGTH && ADDRESS.matcher(address).matches();
    }
}
