package dev.assay.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.cli.Assay;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/** Lets picocli read and fill, by reflection, every class of the command that mentions picocli. */
public final class CommandClasses implements Feature {
    private static final String SUFFIX = ".class";
    private static final List<String> PICOCLI_OWN = List.of("picocli.CommandLine$AutoHelpMixin");

    @Override
    public void beforeAnalysis(BeforeAnalysisAccess access) {
        for (String name : names()) {
            Class<?> type = access.findClassByName(name);
            RuntimeReflection.register(type);
            RuntimeReflection.register(type.getDeclaredConstructors());
            RuntimeReflection.register(type.getDeclaredFields());
            RuntimeReflection.register(Stream.of(type.getDeclaredMethods())
                    .filter(method -> method.getAnnotations().length > 0)
                    .toArray(Method[]::new));
        }
    }

    private static List<String> names() {
        List<String> names = new ArrayList<>(PICOCLI_OWN);
        try (JarFile jar = new JarFile(new File(
                Assay.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith(SUFFIX) && mentionsPicocli(jar, entry)) {
                    names.add(entry.getName().replace(SUFFIX, "").replace('/', '.'));
                }
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("Could not read the command's jar", e);
        }
        return names;
    }

    private static boolean mentionsPicocli(JarFile jar, JarEntry entry) throws IOException {
        try (InputStream content = jar.getInputStream(entry)) {
            return new String(content.readAllBytes(), ISO_8859_1).contains("picocli/CommandLine");
        }
    }
}
