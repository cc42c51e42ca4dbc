package dev.assay.runtime.settings;

import org.eclipse.microprofile.config.ConfigProvider;

/** A service's variables, which a test may set as properties. */
public final class Environment {
    private Environment() {}

    /** Without outer spaces, and empty if it is not set. */
    public static String variable(String name) {
        return ConfigProvider.getConfig()
                .getOptionalValue(name, String.class)
                .orElse("")
                .strip();
    }
}
