package dev.assay.runtime.tls;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the master is, and how a connection to it is secured. The command uses it too, so it needs no framework. */
public final class MasterAddress {
    private static final Pattern FORM =
            Pattern.compile("(?:(https?)://)?(([A-Za-z0-9.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5}))/?");
    private static final int MAX_PORT = 65_535;
    private static final String CA = "ASSAY_TLS_CA";
    private static final String CERTIFICATE = "ASSAY_TLS_CLIENT_CERT";
    private static final String KEY = "ASSAY_TLS_CLIENT_KEY";
    private static final String SERVER_NAME = "ASSAY_TLS_SERVER_NAME";

    private final String hostAndPort;
    private final ChannelCredentials credentials;
    private final String serverName;

    private MasterAddress(String hostAndPort, ChannelCredentials credentials, String serverName) {
        this.hostAndPort = hostAndPort;
        this.credentials = credentials;
        this.serverName = serverName;
    }

    /**
     * Reads {@code server} with the TLS settings that {@code variable} gives, which is empty for one that is not set.
     *
     * @throws IllegalArgumentException that names the variable at fault
     */
    public static MasterAddress of(String server, UnaryOperator<String> variable) {
        Matcher parts = FORM.matcher(server.strip());
        int port = parts.matches() ? Integer.parseInt(parts.group(4)) : 0;
        if (port < 1 || port > MAX_PORT) {
            throw new IllegalArgumentException("ASSAY_SERVER must be the master's HOST:PORT, such as 127.0.0.1:8081");
        }
        // Whoever set one of these expects TLS, and must never get a plain connection.
        Optional<String> tlsSetting = Stream.of(CA, CERTIFICATE, KEY, SERVER_NAME)
                .filter(name -> !variable.apply(name).isEmpty())
                .findFirst();
        if (tlsSetting.isPresent() && "http".equals(parts.group(1))) {
            throw new IllegalArgumentException(
                    "ASSAY_SERVER starts with http://, but " + tlsSetting.get() + " asks for TLS");
        }
        boolean usesTls = tlsSetting.isPresent() || "https".equals(parts.group(1));
        return new MasterAddress(
                parts.group(2),
                usesTls ? tls(variable) : InsecureChannelCredentials.create(),
                variable.apply(SERVER_NAME));
    }

    /** Connects to nothing yet. */
    public NettyChannelBuilder channel() {
        NettyChannelBuilder channel = NettyChannelBuilder.forTarget(
                "dns:///" + hostAndPort.replace("[", "%5B").replace("]", "%5D"), credentials);
        return serverName.isEmpty() ? channel : channel.overrideAuthority(serverName);
    }

    @Override
    public String toString() {
        return hostAndPort;
    }

    private static ChannelCredentials tls(UnaryOperator<String> variable) {
        TlsChannelCredentials.Builder tls = TlsChannelCredentials.newBuilder();
        if (variable.apply(CERTIFICATE).isEmpty() != variable.apply(KEY).isEmpty()) {
            throw new IllegalArgumentException("Set both " + CERTIFICATE + " and " + KEY + ", or neither");
        }
        try {
            if (!variable.apply(CA).isEmpty()) {
                tls.trustManager(PemFile.certificates(CA, variable.apply(CA)).stream());
            }
            if (!variable.apply(KEY).isEmpty()) {
                tls.keyManager(
                        PemFile.certificates(CERTIFICATE, variable.apply(CERTIFICATE)).stream(),
                        PemFile.privateKey(KEY, variable.apply(KEY)).stream());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tls.build();
    }
}
