package dev.assay.cli.scan;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds the check files that the command line names. */
final class CheckPaths {
    private static final int MAX_FILES = 10_000;
    private static final int MAX_DEPTH = 32;

    private CheckPaths() {}

    /** Each file as it is, and for a folder its YAML files at any depth, by name, less hidden and configuration files. */
    static List<Path> expand(List<Path> paths, List<Path> configurations, Log log) {
        Set<Path> excluded = configurations.stream().map(CheckPaths::absolute).collect(Collectors.toSet());
        Map<Path, Path> files = new LinkedHashMap<>();
        for (Path path : paths) {
            List<Path> found = Files.isDirectory(path) ? walk(path, excluded, log) : List.of(path);
            found.forEach(file -> files.putIfAbsent(absolute(file), file));
        }
        return List.copyOf(files.values());
    }

    private static List<Path> walk(Path folder, Set<Path> excluded, Log log) {
        Set<Path> found = new TreeSet<>();
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                    return !inner.equals(folder) && name(inner).startsWith(".")
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                    if (attributes.isDirectory()) {
                        throw new IOException("it is nested deeper than the limit of " + MAX_DEPTH + " folders");
                    }
                    if (name(file).matches("(?is)[^.].*\\.ya?ml") && !excluded.contains(absolute(file))) {
                        found.add(file);
                    }
                    if (found.size() > MAX_FILES) {
                        throw new IOException("it holds more than the limit of " + MAX_FILES + " check files");
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            log.error("Cannot read the folder " + folder + ": " + e.getMessage());
            return List.of();
        }
        if (found.isEmpty()) {
            log.warn("The folder " + folder + " holds no .yml or .yaml file");
        }
        return List.copyOf(found);
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
