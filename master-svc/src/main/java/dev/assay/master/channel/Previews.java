package dev.assay.master.channel;

import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.message.Alerts;
import dev.assay.metadata.message.MessageTemplate;
import dev.assay.metadata.message.Subject;
import dev.assay.metadata.message.Wording;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Dimension;
import dev.assay.v1.Lineage;
import dev.assay.v1.PreviewMessageRequest;
import dev.assay.v1.PreviewMessageResponse;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Unit;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Shows a template's author what it would say, through the code that words real alerts. */
@ApplicationScoped
class Previews {
    private final Alerts alerts;
    private final Clock clock;

    Previews(Alerts alerts, Clock clock) {
        this.alerts = alerts;
        this.clock = clock;
    }

    Uni<PreviewMessageResponse> of(PreviewMessageRequest request) {
        long id = request.getResultId();
        if (id == 0) {
            return Uni.createFrom().item(render(request, example()));
        }
        return alerts.subjects(List.of(id), 1)
                .map(found -> render(
                        request,
                        Optional.ofNullable(found.get(id))
                                .orElseThrow(() -> Refusal.notFound("result_id", "result", id))));
    }

    private PreviewMessageResponse render(PreviewMessageRequest request, Subject subject) {
        DeliveryRow delivery = new DeliveryRow();
        delivery.kind = DeliveryRow.Kind.FAILURE;
        delivery.template = request.getTemplate();
        Wording wording = alerts.wording(request.getLanguage());
        PreviewMessageResponse.Builder preview = PreviewMessageResponse.newBuilder()
                .setText(wording.of(delivery, subject).plainText())
                .setProblem(MessageTemplate.problem(request.getTemplate())
                        .map(problem -> "The template " + problem)
                        .orElse(""));
        wording.variables(delivery, subject)
                .forEach((variable, value) -> preview.addVariables(PreviewMessageResponse.Variable.newBuilder()
                        .setName(variable.spelling())
                        .setValue(value)));
        return preview.build();
    }

    private Subject example() {
        ResultRow result = new ResultRow();
        result.id = 1;
        result.executionDate = clock.instant().truncatedTo(ChronoUnit.DAYS);
        result.state = Result.State.FAIL;
        result.resultValue = 17.0;
        result.unit = Unit.UNIT_UNSPECIFIED;
        result.checkAttribute = "= 0";
        result.owner = "growth-team";
        result.weight = 5;
        result.dimension = Dimension.COMPLETENESS;
        return new Subject(
                result,
                "rds_shop.shop.orders",
                "email is present",
                ZoneId.of("UTC"),
                ResultDetail.getDefaultInstance(),
                Lineage.getDefaultInstance());
    }
}
