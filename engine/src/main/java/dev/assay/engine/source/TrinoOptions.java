package dev.assay.engine.source;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What only a Trino source has. A bad field throws an {@link IllegalArgumentException} that names it.
 *
 * @param passwordIsToken whether the source's password is sent as a bearer token
 * @param source the name under which the server lists the queries, and by which it may choose their resource group
 * @param headers sent with each request, for a gateway in front of the server
 */
public record TrinoOptions(
        boolean passwordIsToken, String source, List<String> clientTags, Map<String, String> headers) {
    public static final TrinoOptions DEFAULT = new TrinoOptions(false, "assay", List.of(), Map.of());

    private static final int MAX_ENTRIES = 100;

    // The driver joins entries with these separators, and has no way to escape them.
    public TrinoOptions {
        clientTags = List.copyOf(clientTags);
        headers = Map.copyOf(headers);
        if (clientTags.size() > MAX_ENTRIES || headers.size() > MAX_ENTRIES) {
            throw new IllegalArgumentException(
                    "client_tags and http_headers may have at most " + MAX_ENTRIES + " entries each");
        }
        require(source, "[ -~]{1,200}", "source must be 1 to 200 ASCII characters");
        for (String tag : clientTags) {
            require(tag, "[ -~&&[^,]]{1,200}", "each of client_tags must be 1 to 200 ASCII characters, with no comma");
        }
        String rule = "each name and value of http_headers must be ASCII, with no space or semicolon";
        headers.forEach((name, value) -> {
            require(name, "[!-~&&[^;:]]{1,200}", rule);
            require(value, "[!-~&&[^;]]{1,16384}", rule);
        });
    }

    public TrinoOptions withPasswordAsToken(boolean token) {
        return new TrinoOptions(token, source, clientTags, headers);
    }

    /** Leaves out the headers, which may hold a secret. */
    @Override
    public String toString() {
        return source + " " + clientTags;
    }

    private static void require(String text, String pattern, String problem) {
        if (!Pattern.matches(pattern, text)) {
            throw new IllegalArgumentException(problem);
        }
    }
}
