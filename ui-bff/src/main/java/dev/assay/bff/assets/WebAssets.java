package dev.assay.bff.assets;

import dev.assay.bff.http.Replies;
import io.vertx.core.Handler;
import io.vertx.core.http.impl.MimeMapping;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves the web app's files, and its one page for every other address. Each file is compressed once. */
public final class WebAssets implements Handler<RoutingContext> {
    private static final Pattern ASSET = Pattern.compile("/assets/[\\w-]+(\\.[\\w-]+)+");

    // Holds only files that exist, so the build bounds its size.
    private final Map<String, Asset> loaded = new ConcurrentHashMap<>();

    @Override
    public void handle(RoutingContext context) {
        String path = context.normalizedPath();
        if (path.startsWith("/q/")) {
            context.next();
        } else if (!path.startsWith("/assets/")) {
            send(context, "/index.html", "no-cache");
        } else if (ASSET.matcher(path).matches()) {
            // Each name holds a hash of the content.
            send(context, path, "public, max-age=31536000, immutable");
        } else {
            context.response().setStatusCode(404).end();
        }
    }

    private void send(RoutingContext context, String path, String caching) {
        Asset asset = loaded.computeIfAbsent(path, WebAssets::load);
        if (asset == null) {
            context.response().setStatusCode(404).end();
            return;
        }
        context.response().putHeader("Cache-Control", caching);
        String type = Objects.requireNonNullElse(MimeMapping.getMimeTypeForFilename(path), "application/octet-stream");
        Replies.bytes(context, type, asset.plain, () -> asset.gzipped);
    }

    private static @Nullable Asset load(String path) {
        try (InputStream in = WebAssets.class.getResourceAsStream("/web" + path)) {
            return in == null ? null : new Asset(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Asset {
        private final byte[] plain;
        private final byte[] gzipped;

        Asset(byte[] plain) {
            this.plain = plain;
            gzipped = Replies.gzip(plain);
        }
    }
}
