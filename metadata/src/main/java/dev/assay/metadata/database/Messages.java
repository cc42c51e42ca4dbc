package dev.assay.metadata.database;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;

/** Reads the proto messages that are stored as bytes. */
public final class Messages {
    private Messages() {}

    public static <T> T read(Parser<T> parser, byte[] stored) {
        try {
            return parser.parseFrom(stored);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("A stored message is damaged", e);
        }
    }
}
