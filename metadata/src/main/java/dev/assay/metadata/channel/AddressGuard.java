package dev.assay.metadata.channel;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Keeps alerts away from link-local addresses, where clouds serve their credentials. Private and loopback addresses are
 * allowed, since a self-hosted product's receivers live there. Nothing here looks up a name or opens a connection.
 */
public final class AddressGuard {
    private static final String OCTET = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
    private static final Pattern PLAIN_IPV4 = Pattern.compile(OCTET + "(?:\\." + OCTET + "){3}");
    private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(?:.*\\.)?(?:[0-9]+|0[xX][0-9a-fA-F]*)\\.?");

    // In hexadecimal: 169.254/16, and the IPv6 prefixes that an IPv4 address follows.
    private static final String IPV4_LINK_LOCAL = "a9fe";
    private static final List<String> IPV4_CARRIERS = List.of(
            "000000000000000000000000", // compatible
            "00000000000000000000ffff", // mapped
            "0000000000000000ffff0000", // translated
            "0064ff9b0000000000000000", // NAT64
            "0064ff9b0001000000000000", // NAT64, local use
            "2002"); // 6to4

    private AddressGuard() {}

    /** Judges a host as it is written. A name passes here, and its addresses are judged at each send. */
    static void checkHost(String host) {
        if (host.startsWith("[") || PLAIN_IPV4.matcher(host).matches()) {
            check(literal(host));
        } else if (ENDS_IN_NUMBER.matcher(host).matches()) {
            // Resolvers disagree on octal, hexadecimal and shortened forms, so none is interpreted.
            throw new RefusedAddressException("must give an IPv4 address as four decimal numbers, such as 10.0.0.5");
        }
    }

    /** Throws {@link RefusedAddressException} unless an alert may be sent to {@code address}. */
    public static void check(InetAddress address) {
        String hex = HexFormat.of().formatHex(address.getAddress());
        if (address.isLinkLocalAddress()
                || IPV4_CARRIERS.stream()
                        .anyMatch(prefix -> hex.length() > 8 && hex.startsWith(prefix + IPV4_LINK_LOCAL))) {
            throw new RefusedAddressException("leads to a link-local address, which is never allowed");
        }
        if (address.isAnyLocalAddress() || address.isMulticastAddress()) {
            throw new RefusedAddressException("leads to an address that is not one server's");
        }
    }

    private static InetAddress literal(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new RefusedAddressException("has a malformed IPv6 address");
        }
    }
}
