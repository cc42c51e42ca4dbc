package dev.assay.master.dispatch;

import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Times;
import dev.assay.v1.Hello;
import dev.assay.v1.LeaseService;
import dev.assay.v1.Problem;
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
import org.jspecify.annotations.Nullable;

/** The workers' end of dispatch. */
@GrpcService
public class LeaseApi implements LeaseService {
    private static final int MAX_WORKER_NAME = 128;
    private static final int MAX_CAPACITY = 1000;

    private final Dispatcher dispatcher;
    private final Heartbeats heartbeats;
    private final Reports reports;
    private final LeaseTerms terms;

    LeaseApi(Dispatcher dispatcher, Heartbeats heartbeats, Reports reports, LeaseTerms terms) {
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
                    .with(ignored -> {}, conversation::breakOff, responses::complete);
            responses.onTermination(() -> {
                listening.cancel();
                conversation.end();
            });
        });
    }

    @Override
    public Uni<ReportResponse> report(ReportRequest request) {
        return reports.accept(request)
                // A job that ends frees room under its source's cap.
                .invoke(() -> dispatcher.wakeFor(request.getEndCase() == ReportRequest.EndCase.END_NOT_SET ? 0 : 1))
                .replaceWith(ReportResponse.getDefaultInstance());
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
                known.grant(request.getCredits());
                dispatcher.wake();
            } else if (request.hasHeartbeat()) {
                heartbeats.add(known, request.getHeartbeat().getLeasesList());
            } else if (request.hasDrain()) {
                known.revokeCredits();
            }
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
                dispatcher.remove(known);
            }
        }

        private void welcome(Hello hello) {
            Problems problems = new Problems().at("hello");
            problems.required("worker_name", hello.getWorkerName(), MAX_WORKER_NAME);
            problems.range("capacity", hello.getCapacity(), 1, MAX_CAPACITY);
            problems.throwIfAny();
            WorkerStream opened = new WorkerStream(hello, responses::emit);
            stream = opened;
            opened.send(WorkResponse.newBuilder()
                    .setWelcome(Welcome.newBuilder().setHeartbeatInterval(Times.duration(terms.heartbeatInterval())))
                    .build());
            dispatcher.add(opened);
            heartbeats.register(hello).subscribe().with(ignored -> {}, responses::fail);
        }
    }
}
