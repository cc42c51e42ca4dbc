package dev.assay.cli.apply;

import dev.assay.cli.client.Master;
import dev.assay.v1.ApplyServiceGrpc;
import dev.assay.v1.ExportRequest;
import dev.assay.v1.ExportResponse;
import dev.assay.v1.SecretName;
import java.util.List;
import java.util.Set;

/** Reads a system's configuration from its master. */
public final class SystemExport {
    private SystemExport() {}

    /** All pages, merged. If {@code sourceNames} has any, only those sources and their datasets. */
    public static ExportResponse read(Master master, List<String> sourceNames) {
        ExportRequest.Builder request = ExportRequest.newBuilder().addAllDataSourceNames(sourceNames);
        ExportResponse.Builder whole = ExportResponse.newBuilder();
        do {
            ExportResponse page = page(master, request.build());
            whole.mergeFrom(page);
            request.setPageToken(page.getNextPageToken());
        } while (!request.getPageToken().isEmpty());
        return whole.clearNextPageToken().build();
    }

    static Set<SecretName> secrets(Master master) {
        return Set.copyOf(page(master, ExportRequest.getDefaultInstance()).getSecretsList());
    }

    private static ExportResponse page(Master master, ExportRequest request) {
        return master.call(ApplyServiceGrpc::newBlockingStub, stub -> stub.export(request));
    }
}
