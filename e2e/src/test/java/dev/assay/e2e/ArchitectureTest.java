package dev.assay.e2e;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ENGINE = "dev.assay.engine..";
    private static final String RUNTIME = "dev.assay.runtime..";
    private static final String METADATA = "dev.assay.metadata..";
    private static final String MASTER = "dev.assay.master..";
    private static final String WORKER = "dev.assay.worker..";
    private static final String MONITOR = "dev.assay.monitor..";
    private static final String BFF = "dev.assay.bff..";
    private static final String CLI = "dev.assay.cli..";

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(Stream.of(
                            "runtime", "engine", "metadata", "master-svc", "worker-svc", "monitor-svc", "ui-bff", "cli")
                    .map(module -> Command.ROOT.resolve(module + "/target/classes"))
                    .toList());

    @Test
    void servicesMeetOnlyThroughTheProtosAndTheMetadata() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("engine")
                .definedBy(ENGINE)
                .layer("runtime")
                .definedBy(RUNTIME)
                .layer("metadata")
                .definedBy(METADATA)
                .layer("master")
                .definedBy(MASTER)
                .layer("worker")
                .definedBy(WORKER)
                .layer("monitor")
                .definedBy(MONITOR)
                .layer("bff")
                .definedBy(BFF)
                .layer("cli")
                .definedBy(CLI)
                .whereLayer("engine")
                .mayNotAccessAnyLayer()
                .whereLayer("runtime")
                .mayNotAccessAnyLayer()
                .whereLayer("metadata")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("master")
                .mayOnlyAccessLayers("runtime", "engine", "metadata")
                .whereLayer("worker")
                .mayOnlyAccessLayers("runtime", "engine")
                .whereLayer("monitor")
                .mayOnlyAccessLayers("runtime", "metadata")
                .whereLayer("bff")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("cli")
                .mayOnlyAccessLayers("runtime", "engine")
                .check(CLASSES);
    }

    @Test
    void everyClassBelongsToAModulesPackage() {
        classes()
                .should()
                .resideInAnyPackage(RUNTIME, ENGINE, METADATA, MASTER, WORKER, MONITOR, BFF, CLI)
                .check(CLASSES);
    }

    @Test
    void engineAndCommandStartWithoutAFramework() {
        noClasses()
                .that()
                .resideInAnyPackage(ENGINE, CLI, "dev.assay.runtime.tls", "dev.assay.runtime.secret")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "io.vertx..", "jakarta..")
                .check(CLASSES);
    }

    @Test
    void workerAndBffKnowNoMetadataDatabase() {
        noClasses()
                .that()
                .resideInAnyPackage(WORKER, BFF)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.hibernate..", "jakarta.persistence..", "..sqlclient..")
                .check(CLASSES);
    }

    @Test
    void amongTheServicesOnlyTheWorkerConnectsToASource() {
        noClasses()
                .that()
                .resideInAnyPackage(MASTER, MONITOR, BFF)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.sql\\.(Connection|DriverManager)|dev\\.assay\\.engine\\.source\\.(Source|Session)")
                .check(CLASSES);
    }
}
