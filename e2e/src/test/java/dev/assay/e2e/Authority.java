package dev.assay.e2e;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A private certificate authority, made with OpenSSL as an operator would make it. */
record Authority(Path folder) {
    private static final String STORE_PASSWORD = "changeit";

    record Issued(String certificate, String key) {}

    static Authority create(Path folder) throws IOException {
        Authority authority = new Authority(Files.createDirectories(folder));
        authority.request("authority", List.of());
        return authority;
    }

    String certificate() {
        return folder.resolve("authority.pem").toString();
    }

    /** A certificate for the host {@code name}. */
    Issued issue(String name) {
        return request(
                name,
                List.of(
                        "-CA",
                        certificate(),
                        "-CAkey",
                        folder.resolve("authority.key").toString(),
                        "-addext",
                        "basicConstraints=CA:FALSE",
                        "-addext",
                        "subjectAltName=DNS:" + name + ",IP:127.0.0.1"));
    }

    /** The Java options that make a service trust this authority. */
    String asJavaOptions() throws IOException, GeneralSecurityException {
        Path file = folder.resolve("trusted.p12").toAbsolutePath();
        try (OutputStream out = Files.newOutputStream(file)) {
            trusted().store(out, STORE_PASSWORD.toCharArray());
        }
        return "-Djavax.net.ssl.trustStore=" + file + " -Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD;
    }

    /** What a server needs to present a certificate of this authority. */
    SSLContext identity(Issued issued) throws IOException, GeneralSecurityException {
        Path file = folder.resolve("identity.p12");
        Command.run(
                        Map.of(),
                        "openssl",
                        "pkcs12",
                        "-export",
                        "-in",
                        issued.certificate(),
                        "-inkey",
                        issued.key(),
                        "-out",
                        file.toString(),
                        "-passout",
                        "pass:" + STORE_PASSWORD)
                .expect(0);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray()), STORE_PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    SSLContext trust() throws IOException, GeneralSecurityException {
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init(trusted());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, managers.getTrustManagers(), null);
        return context;
    }

    private KeyStore trusted() throws IOException, GeneralSecurityException {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        try (InputStream pem = Files.newInputStream(Path.of(certificate()))) {
            trusted.setCertificateEntry(
                    "authority", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        return trusted;
    }

    private Issued request(String name, List<String> more) {
        Issued issued = new Issued(
                folder.resolve(name + ".pem").toString(),
                folder.resolve(name + ".key").toString());
        List<String> arguments = new ArrayList<>(List.of(
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-days",
                "2",
                "-subj",
                "/CN=" + name,
                "-keyout",
                issued.key(),
                "-out",
                issued.certificate()));
        arguments.addAll(more);
        Command.run(Map.of(), "openssl", arguments.toArray(String[]::new)).expect(0);
        return issued;
    }
}
