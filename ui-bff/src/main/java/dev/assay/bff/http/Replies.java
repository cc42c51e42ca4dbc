package dev.assay.bff.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageOrBuilder;
import com.google.protobuf.util.JsonFormat;
import dev.assay.v1.Problem.Reason;
import io.grpc.Status.Code;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.jboss.logging.Logger;

/** Writes replies. */
public final class Replies {
    private static final Logger LOG = Logger.getLogger(Replies.class);
    private static final int SMALLEST_TO_COMPRESS = 1024;
    private static final JsonFormat.Printer PRINTER = JsonFormat.printer()
            .preservingProtoFieldNames()
            .alwaysPrintFieldsWithNoPresence()
            .omittingInsignificantWhitespace();

    private Replies() {}

    public static void message(RoutingContext context, MessageOrBuilder message) {
        try {
            json(context, PRINTER.print(message));
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void json(RoutingContext context, String json) {
        text(context, "application/json", json);
    }

    public static void text(RoutingContext context, String mediaType, String text) {
        byte[] plain = text.getBytes(UTF_8);
        bytes(context, mediaType + "; charset=utf-8", plain, () -> gzip(plain));
    }

    public static void bytes(RoutingContext context, String contentType, byte[] plain, Supplier<byte[]> gzipped) {
        String accepted = context.request().getHeader("Accept-Encoding");
        boolean compress = plain.length >= SMALLEST_TO_COMPRESS && accepted != null && accepted.contains("gzip");
        if (compress) {
            context.response().putHeader("Content-Encoding", "gzip");
        }
        context.response()
                .putHeader("Content-Type", contentType)
                .putHeader("Vary", "Accept-Encoding")
                .end(Buffer.buffer(compress ? gzipped.get() : plain));
    }

    public static void nothing(RoutingContext context) {
        context.response().setStatusCode(204).end();
    }

    /** Answers a failed request with the one shape that all errors have. */
    public static void failure(RoutingContext context) {
        if (context.response().ended() || context.response().closed()) {
            return;
        }
        if (context.failure() instanceof Refusal refusal) {
            refuse(context, refusal.httpStatus(), refusal);
        } else if (context.statusCode() >= 400 && context.statusCode() < 500) {
            refuse(context, context.statusCode(), Refusal.invalid("", "The request is malformed or too large"));
        } else {
            LOG.errorf(context.failure(), "%s %s failed", context.request().method(), context.normalizedPath());
            refuse(context, 500, Refusal.of(Code.INTERNAL, "", Reason.INVALID, "Something failed; see the log"));
        }
    }

    private static void refuse(RoutingContext context, int status, Refusal refusal) {
        context.response().setStatusCode(status);
        json(context, refusal.toJson().encode());
    }

    public static byte[] gzip(byte[] plain) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
