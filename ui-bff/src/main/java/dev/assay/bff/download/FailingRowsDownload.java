package dev.assay.bff.download;

import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.assay.bff.http.Refusal;
import dev.assay.bff.http.Replies;
import dev.assay.bff.master.Master;
import dev.assay.bff.master.Methods;
import dev.assay.bff.rest.Requests;
import dev.assay.bff.session.Credentials;
import dev.assay.v1.Problem.Reason;
import dev.assay.v1.Result;
import io.grpc.Status.Code;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;

/** Sends a result's sample of failing rows as a CSV file. */
@Singleton
public class FailingRowsDownload implements Handler<RoutingContext> {
    private static final MethodDescriptor GET_RESULT = Methods.named("ResultService.GetResult");

    private final Master master;

    FailingRowsDownload(Master master) {
        this.master = master;
    }

    @Override
    public void handle(RoutingContext context) {
        String token = Credentials.require(context);
        Message.Builder request = DynamicMessage.newBuilder(GET_RESULT.getInputType());
        Requests.set(request, GET_RESULT.getInputType().findFieldByName("id"), context.pathParam("id"));
        master.call(GET_RESULT, request.build(), token)
                .map(reply -> {
                    send(context, Master.convert(reply, Result.parser()));
                    return reply;
                })
                .onFailure(context::fail);
    }

    private static void send(RoutingContext context, Result result) {
        if (result.getDetail().getSample().getColumnsCount() == 0) {
            throw Refusal.of(Code.NOT_FOUND, "id", Reason.INVALID, "This result has no sample of failing rows");
        }
        context.response()
                .putHeader("Content-Disposition", "attachment; filename=\"failing-rows-" + result.getId() + ".csv\"");
        Replies.text(context, "text/csv", Csv.of(result.getDetail().getSample()));
    }
}
