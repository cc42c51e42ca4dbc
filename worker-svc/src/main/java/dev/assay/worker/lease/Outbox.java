package dev.assay.worker.lease;

import dev.assay.v1.ReportRequest;
import dev.assay.worker.job.Answer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The parts of a job's answer that wait for the master. Those that pile up during one report share the next. */
final class Outbox implements Answer {
    private static final long MAX_WAITING_BYTES = 4L * MAX_PART_BYTES;

    private final Deque<ReportRequest> parts = new ArrayDeque<>();
    private long waitingBytes;
    private boolean ended;
    private boolean discarded;

    /** Blocks while too much is waiting, so that a master that is away costs no memory. */
    @Override
    public synchronized void add(List<ReportRequest> more) {
        try {
            while (waitingBytes > MAX_WAITING_BYTES && !ended) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        more.forEach(this::append);
    }

    /** Never blocks. Only a job's first end counts, and nothing follows it. */
    synchronized void append(ReportRequest part) {
        if (!ended) {
            parts.add(part);
            waitingBytes += part.getSerializedSize();
            ended = isEnd(part);
            notifyAll();
        }
    }

    /** Waits for the next report. Empty once there will be no more. */
    synchronized Optional<ReportRequest.Builder> take() throws InterruptedException {
        while (parts.isEmpty() && !ended) {
            wait();
        }
        if (parts.isEmpty()) {
            return Optional.empty();
        }
        ReportRequest.Builder report = ReportRequest.newBuilder();
        int bytes = 0;
        do {
            ReportRequest part = parts.remove();
            bytes += part.getSerializedSize();
            report.mergeFrom(part);
        } while (!parts.isEmpty() && bytes + parts.element().getSerializedSize() <= MAX_PART_BYTES);
        waitingBytes -= bytes;
        notifyAll();
        return Optional.of(report);
    }

    synchronized void discard() {
        parts.clear();
        ended = true;
        discarded = true;
        notifyAll();
    }

    /** Waits, and returns whether the answer is still wanted. */
    synchronized boolean pause(Duration length) throws InterruptedException {
        long deadline = System.nanoTime() + length.toNanos();
        while (!discarded && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return !discarded;
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    private static boolean isEnd(ReportRequest part) {
        return part.getEndCase() != ReportRequest.EndCase.END_NOT_SET;
    }
}
