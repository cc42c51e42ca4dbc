package dev.assay.e2e;

import dev.assay.testkit.Mailpit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives every test class the same {@link Installation} and {@link Mailpit}, which end with the run. */
final class SharedInstallation implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == Installation.class || type == Mailpit.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        ExtensionContext.Store store = context.getRoot().getStore(Namespace.GLOBAL);
        Mailpit mail = store.computeIfAbsent(Mailpit.class, type -> Mailpit.start(), Mailpit.class);
        return parameter.getParameter().getType() == Mailpit.class
                ? mail
                : store.computeIfAbsent(Installation.class, type -> start(mail), Installation.class);
    }

    private static Installation start(Mailpit mail) {
        Map<String, String> environment = new HashMap<>(mail.asMonitorEnvironment());
        environment.put("ASSAY_LEASE_DURATION", "10s");
        environment.put("ASSAY_SERVICE_JAVA_OPTS", String.join(" ", Build.UNVERIFIED_CLASSES));
        try {
            Installation installation = new Installation("shared", environment, "--demo", "--workers", "2");
            try {
                installation.start();
            } catch (RuntimeException | AssertionError e) {
                installation.close();
                throw e;
            }
            return installation;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
