package dev.assay.bff;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.Optional;

/** The service's settings, each read from the environment as {@code ASSAY_NAME}. */
@ConfigMapping(prefix = "assay")
public interface Settings {
    /** The master, as {@code host:port}. */
    @WithDefault("127.0.0.1:8081")
    String server();

    /** How long one connection to a master is used. Zero is for ever. */
    @WithDefault("2m")
    Duration rebalanceInterval();

    /** The address at which people reach the web app. */
    Optional<String> publicUrl();
}
