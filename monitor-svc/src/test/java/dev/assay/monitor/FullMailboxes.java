package dev.assay.monitor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Relays SMTP to the real server, but answers 452 for the addresses that a test names, which Mailpit cannot do. */
public final class FullMailboxes implements AutoCloseable {
    public final Set<String> addresses = ConcurrentHashMap.newKeySet();

    /** While a test holds it, each new connection waits for its greeting. */
    public final Semaphore greeting = new Semaphore(1);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket listener;
    private final int serverPort;

    FullMailboxes(int serverPort) {
        this.serverPort = serverPort;
        try {
            listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                inBackground(() -> relay(client));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() {
        inBackground(listener::close);
        threads.shutdown();
    }

    private void relay(Socket client) throws IOException {
        greeting.acquireUninterruptibly();
        greeting.release();
        try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
            BufferedReader commands = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
            for (String line = commands.readLine(); line != null; line = commands.readLine()) {
                if (addresses.contains(line.replaceFirst("^RCPT TO:<(.*)>.*", "$1"))) {
                    client.getOutputStream().write("452 4.2.2 Mailbox full\r\n".getBytes(ISO_8859_1));
                } else {
                    server.getOutputStream().write((line + "\r\n").getBytes(ISO_8859_1));
                }
            }
        } catch (ConnectException down) {
            client.getOutputStream().write("421 Service not available\r\n".getBytes(ISO_8859_1));
        } finally {
            client.close();
        }
    }

    private interface SocketWork {
        void run() throws IOException;
    }

    private void inBackground(SocketWork work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // Either end may hang up at any time, and the other then sees its own connection close.
            }
        });
    }
}
