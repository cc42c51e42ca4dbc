package dev.assay.cli.records;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Message;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Follows a list to its end. Every list of the API pages alike, and has its records in field 1 of the reply. */
record Pages<R extends Message>(R first, Function<R, Message> call) {
    private static final int PAGE_SIZE = 500;

    interface Reader {
        void read(List<Message> page) throws IOException;
    }

    void forEach(Reader reader) throws IOException {
        String token = "";
        do {
            Message reply = call.apply(request(token));
            Descriptor type = reply.getDescriptorForType();
            reader.read(((List<?>) reply.getField(type.findFieldByNumber(1)))
                    .stream().map(Message.class::cast).toList());
            token = (String) reply.getField(type.findFieldByName("next_page_token"));
        } while (!token.isEmpty());
    }

    @SuppressWarnings("unchecked") // A message's builder builds the same type.
    private R request(String token) {
        Descriptor type = first.getDescriptorForType();
        return (R) first.toBuilder()
                .setField(type.findFieldByName("page_size"), PAGE_SIZE)
                .setField(type.findFieldByName("page_token"), token)
                .build();
    }
}
