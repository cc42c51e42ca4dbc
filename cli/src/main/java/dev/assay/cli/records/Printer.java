package dev.assay.cli.records;

import com.google.protobuf.Message;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** Prints records page by page, so that a long list needs no more memory than a short one. */
interface Printer {
    static Printer to(PrintWriter out, boolean json, List<String> columns) throws IOException {
        return json ? new JsonPrinter(out) : new TablePrinter(out, columns);
    }

    void print(List<? extends Message> page) throws IOException;

    /** Not called after a failure, so that a part of a list never reads as valid JSON. */
    void finish() throws IOException;
}
