package dev.assay.master.dispatch;

import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.v1.Hello;
import dev.assay.v1.LeaseService;
import dev.assay.v1.Problem;
import dev.assay.v1.Receipt;
import dev.assay.v1.ReceiptBatch;
import dev.assay.v1.ReportRequest;
import dev.assay.v1.ReportResponse;
import dev.assay.v1.Welcome;
import dev.assay.v1.WorkRequest;
import dev.assay.v1.WorkResponse;
import io.grpc.Status;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.mutiny.subscription.MultiEmitter;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The workers' end of dispatch. */
@GrpcService
public class LeaseApi implements LeaseService {
    private static final int MAX_WORKER_NAME = 128;
    private static final int MAX_CAPACITY = 1000;

    private final Fleet fleet;
    private final Dispatcher dispatcher;
    private final Heartbeats heartbeats;
    private final GroupCommit reports;
    private final LeaseTerms terms;

    LeaseApi(Fleet fleet, Dispatcher dispatcher, Heartbeats heartbeats, GroupCommit reports, LeaseTerms terms) {
        this.fleet = fleet;
        this.dispatcher = dispatcher;
        this.heartbeats = heartbeats;
        this.reports = reports;
        this.terms = terms;
    }

    @Override
    public Multi<WorkResponse> work(Multi<WorkRequest> requests) {
        return Multi.createFrom().emitter(responses -> {
            Conversation conversation = new Conversation(responses);
            Cancellable listening = requests.invoke(conversation::hear)
                    .subscribe()
                    .with(ignored -> {}, conversation::breakOff, conversation::finish);
            responses.onTermination(() -> {
                listening.cancel();
                conversation.end();
            });
        });
    }

    @Override
    public Uni<ReportResponse> report(ReportRequest request) {
        return Uni.createFrom()
                .emitter(caller -> reports.accept(List.of(new GroupCommit.Waiting(request, new Reply(caller)))));
    }

    /** Answers a call of {@code Report}. */
    private record Reply(UniEmitter<? super ReportResponse> caller) implements GroupCommit.Listener {
        @Override
        public void stored(List<ReportRequest> reports) {
            caller.complete(ReportResponse.getDefaultInstance());
        }

        @Override
        public void refused(ReportRequest report, Throwable reason) {
            caller.fail(reason);
        }
    }

    /** Answers the reports that come on a stream. A worker learns why one was refused by repeating it as a call. */
    private record Receipts(WorkerStream stream) implements GroupCommit.Listener {
        @Override
        public void stored(List<ReportRequest> reports) {
            send(reports, true);
        }

        @Override
        public void refused(ReportRequest report, Throwable reason) {
            send(List.of(report), false);
        }

        private void send(List<ReportRequest> reports, boolean isStored) {
            ReceiptBatch.Builder receipts = ReceiptBatch.newBuilder();
            reports.forEach(report -> receipts.addReceipts(Receipt.newBuilder()
                    .setKey(report.getKey())
                    .setSequence(report.getSequence())
                    .setIsStored(isStored)));
            stream.send(WorkResponse.newBuilder().setReceipts(receipts));
        }
    }

    /** One stream, from its hello to its end. */
    private final class Conversation {
        private final MultiEmitter<? super WorkResponse> responses;
        private volatile @Nullable WorkerStream stream;

        Conversation(MultiEmitter<? super WorkResponse> responses) {
            this.responses = responses;
        }

        void hear(WorkRequest request) {
            WorkerStream known = stream;
            if ((known == null) != request.hasHello()) {
                throw Refusal.of(
                        "hello", Problem.Reason.WRONG_STATE, "must be a stream's first message, and only that");
            }
            if (known == null) {
                welcome(request.getHello());
            } else if (request.hasCredits()) {
                fleet.grant(known, request.getCredits());
                dispatcher.wake();
            } else if (request.hasReports()) {
                Receipts receipts = new Receipts(known);
                reports.accept(request.getReports().getReportsList().stream()
                        .map(report -> new GroupCommit.Waiting(report, receipts))
                        .toList());
            } else if (request.hasHeartbeat()) {
                heartbeats.add(known, request.getHeartbeat().getLeasesList());
            } else if (request.hasDrain()) {
                fleet.revokeCredits(known);
            }
        }

        void finish() {
            WorkerStream known = stream;
            if (known != null) {
                known.refuseOffers();
            }
            responses.complete();
        }

        // A worker that hangs up is no failure of this master's.
        void breakOff(Throwable failure) {
            if (Status.fromThrowable(failure).getCode() == Status.Code.CANCELLED) {
                responses.complete();
            } else {
                responses.fail(failure);
            }
        }

        void end() {
            WorkerStream known = stream;
            if (known != null) {
                fleet.remove(known);
            }
        }

        private void welcome(Hello hello) {
            Problems problems = new Problems().at("hello");
            problems.required("worker_name", hello.getWorkerName(), MAX_WORKER_NAME);
            problems.range("capacity", hello.getCapacity(), 1, MAX_CAPACITY);
            List<String> labels = WorkerLabels.checked("labels", hello.getLabelsList(), problems);
            problems.throwIfAny();
            WorkerStream opened = new WorkerStream(
                    hello.toBuilder().clearLabels().addAllLabels(labels).build(), responses::emit);
            stream = opened;
            fleet.add(opened);
            opened.send(WorkResponse.newBuilder()
                    .setWelcome(Welcome.newBuilder()
                            .setHeartbeatInterval(Times.duration(terms.heartbeatInterval()))
                            .setTakesReports(true)));
            heartbeats.register(opened);
        }
    }
}
