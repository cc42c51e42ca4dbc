package dev.assay.cli.doctor;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.Finding;
import dev.assay.cli.client.Master;
import dev.assay.v1.AccountServiceGrpc;
import dev.assay.v1.GetCurrentUserRequest;
import dev.assay.v1.ListWorkersRequest;
import dev.assay.v1.ListWorkersResponse;
import dev.assay.v1.TaskServiceGrpc;
import dev.assay.v1.User;
import io.grpc.Status;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Whether the master answers, takes the token, and has workers. */
final class MasterFindings {
    private static final long WAIT_SECONDS = 10;
    private static final String TOKEN_ADVICE =
            "'assay up' writes one to admin.token in its --dir, and the web app makes more";

    private MasterFindings() {}

    static boolean isNamed(Map<String, String> environment) {
        return !environment.getOrDefault("ASSAY_SERVER", "").isBlank()
                || !environment.getOrDefault("ASSAY_TOKEN", "").isBlank();
    }

    static List<Finding> of(Map<String, String> environment) {
        if (!isNamed(environment)) {
            return List.of(Finding.note(
                    "Master",
                    "ASSAY_SERVER and ASSAY_TOKEN are not set, so no master or worker was checked."
                            + " 'assay up' prints the line that sets them"));
        }
        String server = Master.server(environment);
        String token = environment.getOrDefault("ASSAY_TOKEN", "").strip();
        Finding answers = Finding.ok("Master", server);
        // Even the refusal of a token shows that a master is there.
        try (Master master = Master.connect(server, token.isEmpty() ? "none" : token, environment)) {
            User user = master.call(
                    AccountServiceGrpc::newBlockingStub,
                    stub -> stub.withDeadlineAfter(WAIT_SECONDS, SECONDS)
                            .getCurrentUser(GetCurrentUserRequest.getDefaultInstance()));
            String role = user.getRole().name().toLowerCase(Locale.ROOT);
            return List.of(answers, Finding.ok("Token", "of " + user.getName() + ", as " + role), workers(master));
        } catch (CommandFailure e) {
            String problem = String.valueOf(e.getMessage());
            Status.Code code = Status.fromThrowable(e).getCode();
            if (code == Status.Code.UNAUTHENTICATED && problem.contains("ASSAY_TOKEN")) {
                String cause = token.isEmpty() ? "ASSAY_TOKEN is not set" : problem;
                return List.of(answers, Finding.missing("Token", cause + ". " + TOKEN_ADVICE));
            }
            if (code == Status.Code.DEADLINE_EXCEEDED) {
                problem = server + " (ASSAY_SERVER) did not answer within " + WAIT_SECONDS + " s";
            }
            boolean isSilent = code == Status.Code.DEADLINE_EXCEEDED || code == Status.Code.UNAVAILABLE;
            return List.of(Finding.missing(
                    "Master", problem + (isSilent ? ". Start it with 'assay up', or correct the address" : "")));
        }
    }

    private static Finding workers(Master master) {
        ListWorkersResponse page = master.call(
                TaskServiceGrpc::newBlockingStub,
                stub -> stub.withDeadlineAfter(WAIT_SECONDS, SECONDS)
                        .listWorkers(ListWorkersRequest.newBuilder()
                                .setPageSize(1000)
                                .build()));
        if (page.getWorkersCount() == 0) {
            return Finding.missing(
                    "Workers",
                    "none is connected, so no check runs. Start 'assay up' with --workers 1,"
                            + " or a worker with the master's ASSAY_WORKER_TOKEN");
        }
        return Finding.ok(
                "Workers",
                "%s%s connected. Jobs: %s running, %s queued"
                        .formatted(
                                page.getNextPageToken().isEmpty() ? "" : "more than ",
                                page.getWorkersCount(),
                                page.getRunningJobCount(),
                                page.getQueuedJobCount()));
    }
}
