package dev.assay.metadata.channel;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A channel's address, taken apart.
 *
 * @param host a name or an IP address; one of IPv6 is in brackets
 * @param target the path and the query, which are a secret
 */
public record ChannelUrl(boolean isSecure, String host, int port, String target) {
    private static final int MAX_PORT = 65_535;
    // URI.getHost() refuses the underscores that containers' names have.
    private static final Pattern AUTHORITY =
            Pattern.compile("([a-z0-9_][a-z0-9_.-]{0,252}|\\[[0-9a-f.]*:[0-9a-f:.]*])(?::([0-9]{1,5}))?");

    /** Throws {@link RefusedAddressException} if the text is no web address, or one that the guard refuses. */
    public static ChannelUrl parse(String url) {
        URI uri = uri(url);
        boolean isSecure = "https".equalsIgnoreCase(uri.getScheme());
        if ((!isSecure && !"http".equalsIgnoreCase(uri.getScheme())) || uri.getRawAuthority() == null) {
            throw new RefusedAddressException("must start with https:// or http:// and a host");
        }
        if (uri.getRawAuthority().contains("@")) {
            throw new RefusedAddressException("may not hold a user or a password; put a token in its path or query");
        }
        Matcher authority = AUTHORITY.matcher(uri.getRawAuthority().toLowerCase(Locale.ROOT));
        if (!authority.matches()) {
            throw new RefusedAddressException("has a malformed host or port");
        }
        int port = Integer.parseInt(requireNonNullElse(authority.group(2), isSecure ? "443" : "80"));
        if (port < 1 || port > MAX_PORT) {
            throw new RefusedAddressException("must have a port from 1 to " + MAX_PORT);
        }
        AddressGuard.checkHost(authority.group(1));
        String path = uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
        return new ChannelUrl(
                isSecure, authority.group(1), port, uri.getRawQuery() == null ? path : path + "?" + uri.getRawQuery());
    }

    public ChannelUrl withTarget(String other) {
        return new ChannelUrl(isSecure, host, port, other);
    }

    /** The host and the path, which tell robots apart and are a secret. */
    public String withoutQuery() {
        return host + target.replaceFirst("\\?.*", "");
    }

    /** Without the secret part. */
    @Override
    public String toString() {
        return host + ":" + port;
    }

    private static URI uri(String url) {
        try {
            return new URI(new URI(url).toASCIIString());
        } catch (URISyntaxException e) {
            // The exception quotes its input, so it is not kept as the cause.
            throw new RefusedAddressException(
                    "is not a web address: " + e.getReason().toLowerCase(Locale.ROOT)
                            + (e.getIndex() < 0 ? "" : " at character " + (e.getIndex() + 1)));
        }
    }
}
