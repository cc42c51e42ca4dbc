package dev.assay.e2e.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** What can go wrong. */
enum Fault {
    KILL_WORKER,
    PAUSE_WORKER,
    STALL_WORKER_LINK,
    CUT_WORKER_LINK,
    KILL_MASTER,
    PAUSE_MASTER,
    KILL_MONITOR_IN_MID_SEND,
    PAUSE_MONITOR,
    KILL_DATABASE,
    PAUSE_DATABASE,
    CUT_DATABASE_LINK,
    STALL_DATABASE_LINK,
    FREEZE_DATABASE_LINK,
    SKEW_CLOCK;

    /** Each kind once, in the order that the seed gives. */
    static List<Fault> round(Random random) {
        List<Fault> round = new ArrayList<>(List.of(values()));
        Collections.shuffle(round, random);
        return round;
    }

    String words() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
