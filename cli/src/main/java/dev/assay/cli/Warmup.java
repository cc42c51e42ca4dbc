package dev.assay.cli;

import dev.assay.cli.client.Master;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyServiceGrpc;
import io.grpc.Server;
import io.grpc.netty.NettyServerBuilder;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.net.ssl.SSLContext;

/** Loads the classes that commands use, so that {@code bin/assay} can put them in a class-data archive. */
final class Warmup {
    /** What a scan needs once it has a database, which a build has not. */
    private static final List<String> PACKAGES =
            List.of("dev/assay/cli/", "dev/assay/engine/", "org/mariadb/", "org/postgresql/", "org/snakeyaml/");

    private Warmup() {}

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        PrintWriter silent = new PrintWriter(Writer.nullWriter());
        for (String name : Assay.SUBCOMMANDS) {
            Assay.execute(silent, silent, name, "--help");
        }
        SSLContext.getDefault().createSSLEngine();
        Mac.getInstance("HmacSHA256");
        SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
        Cipher.getInstance("AES/GCM/NoPadding");
        callMaster();
        ScanRehearsal.run(silent);
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
            try (ZipFile zip = new ZipFile(jar)) {
                zip.stream()
                        .map(ZipEntry::getName)
                        .filter(entry ->
                                entry.endsWith(".class") && PACKAGES.stream().anyMatch(entry::startsWith))
                        .forEach(Warmup::load);
            }
        }
    }

    /** The server has no services and refuses the call, but by then the whole transport has been loaded. */
    private static void callMaster() throws IOException {
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .build()
                .start();
        try (Master master = Master.connect("localhost:" + server.getPort(), "none")) {
            master.call(ApplyServiceGrpc::newBlockingStub, stub -> stub.apply(ApplyRequest.getDefaultInstance()));
        } catch (CommandFailure refused) {
            // As expected.
        } finally {
            server.shutdownNow();
        }
    }

    private static void load(String entry) {
        String name = entry.substring(0, entry.lastIndexOf('.')).replace('/', '.');
        try {
            Class.forName(name, false, Warmup.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            // The drivers have classes for optional libraries that are not on the class path.
        }
    }
}
