package dev.assay.master.incident;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.history.Listings;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.history.IncidentReader;
import dev.assay.metadata.incident.IncidentRow;
import dev.assay.metadata.incident.IncidentStore;
import dev.assay.metadata.incident.Timelines;
import dev.assay.v1.AcknowledgeIncidentRequest;
import dev.assay.v1.AssignIncidentRequest;
import dev.assay.v1.CommentOnIncidentRequest;
import dev.assay.v1.GetIncidentRequest;
import dev.assay.v1.Incident;
import dev.assay.v1.IncidentEvent;
import dev.assay.v1.IncidentService;
import dev.assay.v1.ListIncidentsRequest;
import dev.assay.v1.ListIncidentsResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.ResolveIncidentRequest;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The RPCs of {@code IncidentService}. */
@GrpcService
public class IncidentApi implements IncidentService {
    private static final int MAX_ASSIGNEE = 128;
    private static final int MAX_TIMELINE = 500;

    private final Transactions transactions;
    private final IncidentReader reader;
    private final IncidentStore store;
    private final Timelines timelines;
    private final Listings listings;
    private final AuditLog audit;
    private final Clock clock;

    IncidentApi(
            Transactions transactions,
            IncidentReader reader,
            IncidentStore store,
            Timelines timelines,
            Listings listings,
            AuditLog audit,
            Clock clock) {
        this.transactions = transactions;
        this.reader = reader;
        this.store = store;
        this.timelines = timelines;
        this.listings = listings;
        this.audit = audit;
        this.clock = clock;
    }

    /** What a person's change adds to the timeline. */
    private record Line(IncidentEvent.Kind kind, String text) {}

    @Override
    public Uni<ListIncidentsResponse> listIncidents(ListIncidentsRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        List<Incident.State> states = Listings.states(request.getStatesList());
        return listings.ofDataset(request.getDatasetName(), datasetId -> {
            IncidentReader.Search search = new IncidentReader.Search(
                    request.getDataSourceName(),
                    datasetId,
                    request.getCheckId(),
                    request.getOwner(),
                    request.getAssignee(),
                    states);
            return reader.page(search, page.beforeId(), page.size() + 1)
                    .chain(IncidentMessages::incidents)
                    .map(found -> Slice.byId(page, found, Incident::getId))
                    .chain(slice -> reader.countUnresolved().map(counts -> IncidentMessages.page(slice, counts)));
        });
    }

    @Override
    public Uni<Incident> getIncident(GetIncidentRequest request) {
        return transactions.run(() -> view(request.getIncidentId()));
    }

    @Override
    public Uni<Incident> acknowledgeIncident(AcknowledgeIncidentRequest request) {
        Caller caller = Caller.current();
        String comment = checked("comment", request.getComment(), Timelines.MAX_TEXT);
        return change(request.getIncidentId(), caller, "incident.acknowledge", incident -> {
            if (incident.state == Incident.State.RESOLVED) {
                throw Refusal.of(
                        "incident_id", Problem.Reason.WRONG_STATE, "incident " + incident.id + " is already resolved");
            }
            if (incident.state == Incident.State.ACKNOWLEDGED) {
                return asComment(comment);
            }
            incident.state = Incident.State.ACKNOWLEDGED;
            incident.assignee = incident.assignee.isEmpty() ? caller.name() : incident.assignee;
            return Optional.of(new Line(IncidentEvent.Kind.ACKNOWLEDGED, comment));
        });
    }

    @Override
    public Uni<Incident> resolveIncident(ResolveIncidentRequest request) {
        Caller caller = Caller.current();
        String comment = checked("comment", request.getComment(), Timelines.MAX_TEXT);
        return change(request.getIncidentId(), caller, "incident.resolve", incident -> {
            if (incident.state == Incident.State.RESOLVED) {
                return asComment(comment);
            }
            incident.state = Incident.State.RESOLVED;
            incident.resolvedBy = caller.name();
            incident.resolvedAt = clock.instant();
            incident.silencedUntil = null;
            // A monitor then tells those who had been told of it.
            incident.reviewAt = incident.resolvedAt;
            return Optional.of(new Line(IncidentEvent.Kind.RESOLVED, comment));
        });
    }

    @Override
    public Uni<Incident> assignIncident(AssignIncidentRequest request) {
        String assignee = checked("assignee", request.getAssignee(), MAX_ASSIGNEE);
        return change(request.getIncidentId(), Caller.current(), "incident.assign", incident -> {
            if (incident.assignee.equals(assignee)) {
                return Optional.empty();
            }
            incident.assignee = assignee;
            return Optional.of(new Line(IncidentEvent.Kind.ASSIGNED, assignee));
        });
    }

    @Override
    public Uni<Incident> commentOnIncident(CommentOnIncidentRequest request) {
        String comment = checked("comment", request.getComment(), Timelines.MAX_TEXT);
        if (comment.isEmpty()) {
            throw Refusal.of("comment", Problem.Reason.REQUIRED, "is required");
        }
        return change(request.getIncidentId(), Caller.current(), "incident.comment", incident -> asComment(comment));
    }

    private Uni<Incident> change(long id, Caller caller, String action, Function<IncidentRow, Optional<Line>> edit) {
        return transactions.run(() -> store.lock(id)
                .map(found -> edit.apply(found.orElseThrow(() -> notFound(id))))
                .chain(line -> line.isEmpty() ? Steps.done() : record(id, caller, action, line.get()))
                .chain(() -> view(id)));
    }

    private Uni<Void> record(long id, Caller caller, String action, Line line) {
        return timelines
                .add(List.of(new Timelines.Entry(id, line.kind(), caller.name(), line.text(), 0)), clock.instant())
                .chain(() -> audit.record(caller, action, Long.toString(id), line.text()));
    }

    private Uni<Incident> view(long id) {
        return reader.find(List.of(id))
                .chain(IncidentMessages::incidents)
                .map(found -> found.stream().findFirst().orElseThrow(() -> notFound(id)))
                .chain(incident -> timelines
                        .newestFirst(id, MAX_TIMELINE)
                        .map(events -> IncidentMessages.withTimeline(incident, events)));
    }

    // Someone else may have come first, and what the caller wrote must not be lost for that.
    private static Optional<Line> asComment(String comment) {
        return comment.isEmpty() ? Optional.empty() : Optional.of(new Line(IncidentEvent.Kind.COMMENTED, comment));
    }

    private static String checked(String field, String text, int maxLength) {
        Problems problems = new Problems();
        problems.maxLength(field, text.strip(), maxLength);
        problems.throwIfAny();
        return text.strip();
    }

    private static Refusal notFound(long id) {
        return Refusal.notFound("incident_id", "incident", id);
    }
}
