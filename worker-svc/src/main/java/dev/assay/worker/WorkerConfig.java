package dev.assay.worker;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A worker's settings. {@code token} is read from ASSAY_WORKER_TOKEN, and so on. */
@ConfigMapping(prefix = "assay.worker")
interface WorkerConfig {
    /** The master, as {@code host:port}. */
    String server();

    Optional<String> token();

    /** By default, the host's name and the process id. */
    Optional<String> name();

    /** How many jobs run at once. */
    @WithDefault("8")
    int capacity();

    /** The networks that it can reach, with commas between them. A source may ask for some. */
    Optional<List<String>> labels();

    /** How long running jobs get to finish after SIGTERM. */
    @WithDefault("20s")
    Duration grace();

    /** The longest that it keeps one stream. Zero is for ever. */
    Duration rebalanceInterval();
}
