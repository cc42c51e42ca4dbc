package dev.assay.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.StreamSupport;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that completes commands and options in bash and zsh.",
        footer = "%nTo use it in this shell: source <(assay completion)")
final class CompletionCommand implements Runnable {
    enum Shell {
        BASH,
        ZSH
    }

    @Spec
    CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh. One script serves both.")
    Shell shell = Shell.BASH;

    @Override
    public void run() {
        CommandLine root = spec.root().commandLine();
        root.getSubcommands().values().forEach(command -> offerLowerCase(command.getCommandSpec()));
        spec.commandLine().getOut().print(AutoComplete.bash("assay", root));
    }

    /** People type {@code get results}, and a shell would not match that to the constant {@code RESULTS}. */
    private static void offerLowerCase(CommandSpec command) {
        for (PositionalParamSpec parameter : List.copyOf(command.positionalParameters())) {
            if (parameter.type().isEnum()) {
                List<String> words = StreamSupport.stream(
                                parameter.completionCandidates().spliterator(), false)
                        .map(word -> word.toLowerCase(Locale.ROOT))
                        .toList();
                command.remove(parameter);
                command.addPositional(
                        parameter.toBuilder().completionCandidates(words).build());
            }
        }
    }
}
