package dev.assay.cli.records;

import dev.assay.cli.client.Master;
import dev.assay.v1.GetPartitionCalendarRequest;
import dev.assay.v1.PartitionCalendar;
import dev.assay.v1.PartitionServiceGrpc;
import dev.assay.v1.StrayRows;
import dev.assay.v1.Sweep;
import java.io.PrintWriter;

/** What a person should know of a sweep besides its results. It goes to standard error, so that JSON stays clean. */
final class SweepNotes {
    private SweepNotes() {}

    static void printStrays(Sweep sweep, PrintWriter err) {
        StrayRows strays = sweep.getStrayRows();
        if (!strays.equals(StrayRows.getDefaultInstance())) {
            err.println("warning: rows in no partition: " + strays.getNullCount() + " NULL, "
                    + strays.getUnparseableCount() + " unparseable, " + strays.getFutureCount() + " in the future");
        }
    }

    /** Of a partitioned dataset's last sweeps. */
    static void printLast(Master master, String datasetName, PrintWriter err) {
        GetPartitionCalendarRequest request = GetPartitionCalendarRequest.newBuilder()
                .setDatasetName(datasetName)
                .build();
        PartitionCalendar calendar =
                master.call(PartitionServiceGrpc::newBlockingStub, stub -> stub.getPartitionCalendar(request));
        printStrays(calendar.getLastSweep(), err);
        if (calendar.getLastSweep().getSignal() == Sweep.Signal.ROW_COUNT) {
            err.println("note: without an updated_at_column only row counts are compared, so updates go unseen");
        }
        if (!calendar.getSweepError().isEmpty()) {
            err.println("warning: the last sweep failed: " + Terminal.oneLine(calendar.getSweepError()));
        }
    }
}
