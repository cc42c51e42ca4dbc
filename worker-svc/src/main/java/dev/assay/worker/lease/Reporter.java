package dev.assay.worker.lease;

import dev.assay.v1.LeaseKey;
import dev.assay.v1.Receipt;
import dev.assay.v1.ReportBatch;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.Welcome;
import dev.assay.v1.WorkRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Sends a report the cheapest way: on the stream, with those of other jobs, or else as a call of its own. */
final class Reporter {
    // A larger one would keep heartbeats waiting behind it.
    private static final int MAX_STREAMED_BYTES = 16 * 1024;
    private static final int REPORTS_PER_MESSAGE = 100;
    private static final int RECEIPT_SECONDS = 10;

    private final Master master;
    private final Executor streamThread;
    private final Consumer<WorkRequest.Builder> stream;
    private final Queue<ReportRequest> unsent = new ConcurrentLinkedQueue<>();
    private final Map<Id, CompletableFuture<Boolean>> awaited = new ConcurrentHashMap<>();
    private volatile boolean masterTakesReports;

    Reporter(Master master, Executor streamThread, Consumer<WorkRequest.Builder> stream) {
        this.master = master;
        this.streamThread = streamThread;
        this.stream = stream;
    }

    /** Blocks until the report is stored, or throws the call's {@link StatusRuntimeException}. */
    void report(ReportRequest report) throws InterruptedException {
        if (!masterTakesReports) {
            master.report(report);
            return;
        }
        ReportRequest packed = SharedSql.pack(report);
        if (packed.getSerializedSize() > MAX_STREAMED_BYTES || !storeByStream(packed)) {
            master.report(packed);
        }
    }

    void begin(Welcome welcome) {
        masterTakesReports = welcome.getTakesReports();
    }

    void receive(Receipt receipt) {
        CompletableFuture<Boolean> stored = awaited.get(new Id(receipt.getKey(), receipt.getSequence()));
        if (stored != null) {
            stored.complete(receipt.getIsStored());
        }
    }

    /** The stream has ended, and no receipt will come. */
    void end() {
        masterTakesReports = false;
        unsent.clear();
        awaited.values().forEach(stored -> stored.complete(false));
    }

    private boolean storeByStream(ReportRequest report) throws InterruptedException {
        Id id = new Id(report.getKey(), report.getSequence());
        CompletableFuture<Boolean> stored = new CompletableFuture<>();
        awaited.put(id, stored);
        try {
            unsent.add(report);
            streamThread.execute(this::flush);
            return stored.get(RECEIPT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return false;
        } finally {
            awaited.remove(id);
        }
    }

    private void flush() {
        if (!masterTakesReports) {
            end();
            return;
        }
        List<ReportRequest> reports = Stream.generate(unsent::poll)
                .takeWhile(Objects::nonNull)
                .limit(REPORTS_PER_MESSAGE)
                .toList();
        if (!reports.isEmpty()) {
            stream.accept(
                    WorkRequest.newBuilder().setReports(ReportBatch.newBuilder().addAllReports(reports)));
        }
    }

    private record Id(LeaseKey key, int sequence) {}
}
