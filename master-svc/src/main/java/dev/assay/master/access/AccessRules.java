package dev.assay.master.access;

import dev.assay.v1.Access;
import dev.assay.v1.AccessProto;
import dev.assay.v1.User;
import io.grpc.MethodDescriptor;
import io.grpc.protobuf.ProtoMethodDescriptorSupplier;
import java.util.Map;

/** Who may call what. The protos say it, in each RPC's {@code (access)} option. */
final class AccessRules {
    private static final Map<String, Access> STANDARD_SERVICES = Map.of(
            "grpc.health.v1.Health", Access.ACCESS_PUBLIC,
            "grpc.reflection.v1.ServerReflection", Access.ACCESS_VIEWER,
            "grpc.reflection.v1alpha.ServerReflection", Access.ACCESS_VIEWER);

    private AccessRules() {}

    static Access of(MethodDescriptor<?, ?> method) {
        Access standard = STANDARD_SERVICES.get(String.valueOf(method.getServiceName()));
        if (standard != null) {
            return standard;
        }
        return method.getSchemaDescriptor() instanceof ProtoMethodDescriptorSupplier schema
                ? schema.getMethodDescriptor().getOptions().getExtension(AccessProto.access)
                : Access.ACCESS_UNSPECIFIED;
    }

    static boolean admits(Access rule, User.Role role) {
        return switch (rule) {
            case ACCESS_PUBLIC, ACCESS_VIEWER -> true;
            case ACCESS_EDITOR -> role == User.Role.EDITOR || role == User.Role.ADMIN;
            case ACCESS_ADMIN -> role == User.Role.ADMIN;
            case ACCESS_WORKER, ACCESS_UNSPECIFIED, UNRECOGNIZED -> false;
        };
    }

    static String describe(Access rule) {
        return switch (rule) {
            case ACCESS_PUBLIC, ACCESS_VIEWER -> "this call needs a user's token";
            case ACCESS_EDITOR -> "this call needs the role editor or admin";
            case ACCESS_ADMIN -> "this call needs the role admin";
            case ACCESS_WORKER -> "this call needs the worker token";
            case ACCESS_UNSPECIFIED, UNRECOGNIZED -> "this call has no access rule, so nobody may make it";
        };
    }
}
