package dev.assay.cli.doctor;

import dev.assay.cli.Assay;
import dev.assay.cli.Finding;
import dev.assay.cli.Version;
import dev.assay.cli.up.Home;
import dev.assay.cli.up.Prerequisites;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "doctor",
        description = "Name what is missing, and how to get it.",
        sortOptions = false,
        footer = "%nIt checks what 'assay up' needs, and the master if ASSAY_SERVER or ASSAY_TOKEN is set."
                + " It exits with 3 only if something needed is missing.")
public final class DoctorCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--dir", paramLabel = "D", description = "As for 'assay up'. Default: .assay")
    @Nullable
    Path directory;

    @Option(names = "--port", paramLabel = "P", description = "As for 'assay up'. Default: 8080")
    @Nullable
    Integer port;

    @Override
    public Integer call() throws IOException, InterruptedException {
        // The driver would print each refusal beside the report.
        System.setProperty("mariadb.logging.disable", "true");
        Map<String, String> environment = System.getenv();
        // Whoever names a master, and no installation of their own, is its client.
        boolean isClient = MasterFindings.isNamed(environment) && directory == null && port == null;

        List<Finding> local = new ArrayList<>();
        System.getProperty("assay.build-tools", "").lines().map(Finding::parse).forEach(local::add);
        local.addAll(Prerequisites.of(Home.find(), environment, directory, port).check());
        local.add(MailFinding.of(environment));
        List<Finding> findings = new ArrayList<>();
        local.forEach(finding -> findings.add(isClient ? finding.unneeded() : finding));
        findings.addAll(MasterFindings.of(environment));

        PrintWriter out = spec.commandLine().getOut();
        findings.forEach(finding -> out.println(finding.line()));
        List<String> missing = findings.stream()
                .filter(finding -> finding.state() == Finding.State.MISSING)
                .map(Finding::topic)
                .toList();
        out.println();
        out.println("Assay " + Version.read()
                + (missing.isEmpty() ? " has all that it needs." : " is missing: " + String.join(", ", missing) + "."));
        return missing.isEmpty() ? 0 : Assay.ERROR;
    }
}
