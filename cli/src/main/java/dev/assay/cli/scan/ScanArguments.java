package dev.assay.cli.scan;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code scan} and {@code explain} share. */
final class ScanArguments {
    @Option(
            names = {"-d", "--data-source"},
            paramLabel = "SOURCE",
            description = "The data source to check. Default: SODA_DATA_SOURCE.")
    @Nullable
    String source;

    @Option(
            names = {"-c", "--configuration"},
            paramLabel = "FILE",
            description = "A file of data sources; may be repeated. Default: ~/.soda/configuration.yml.")
    List<Path> configurations = new ArrayList<>();

    @Option(
            names = {"-v", "--variable"},
            paramLabel = "NAME=VALUE",
            description = "A variable; may be repeated. The environment wins over it.")
    Map<String, String> variables = new LinkedHashMap<>();

    @Parameters(paramLabel = "CHECKS", description = "SodaCL files, or folders of them.")
    List<Path> checks = new ArrayList<>();
}
