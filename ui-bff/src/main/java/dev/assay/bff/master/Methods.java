package dev.assay.bff.master;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import dev.assay.v1.AlertRule;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Channel;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.DbtTest;
import dev.assay.v1.Delivery;
import dev.assay.v1.Holidays;
import dev.assay.v1.Incident;
import dev.assay.v1.LateData;
import dev.assay.v1.Overview;
import dev.assay.v1.Partition;
import dev.assay.v1.Profile;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import dev.assay.v1.Silence;
import dev.assay.v1.Task;
import dev.assay.v1.Template;
import dev.assay.v1.TryCheckRequest;
import dev.assay.v1.User;
import java.util.List;
import java.util.stream.Stream;

/** The master's methods for people and their programs. Those for workers are left out. */
public final class Methods {
    // One message of each file that declares a service.
    private static final List<MethodDescriptor> ALL = Stream.of(
                    ApplyRequest.getDescriptor(),
                    AlertRule.getDescriptor(),
                    DbtTest.getDescriptor(),
                    Delivery.getDescriptor(),
                    LateData.getDescriptor(),
                    Holidays.getDescriptor(),
                    Silence.getDescriptor(),
                    Channel.getDescriptor(),
                    Check.getDescriptor(),
                    DataSource.getDescriptor(),
                    Dataset.getDescriptor(),
                    Incident.getDescriptor(),
                    Overview.getDescriptor(),
                    Partition.getDescriptor(),
                    Profile.getDescriptor(),
                    Result.getDescriptor(),
                    Run.getDescriptor(),
                    Task.getDescriptor(),
                    Template.getDescriptor(),
                    TryCheckRequest.getDescriptor(),
                    User.getDescriptor())
            .map(Descriptor::getFile)
            .flatMap(file -> file.getServices().stream())
            .flatMap(service -> service.getMethods().stream())
            .toList();

    private Methods() {}

    public static List<MethodDescriptor> all() {
        return ALL;
    }

    /** Finds a method by a name such as {@code CheckService.GetCheck}. */
    public static MethodDescriptor named(String name) {
        return ALL.stream()
                .filter(method -> method.getFullName().equals("assay.v1." + name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The master has no method " + name));
    }
}
