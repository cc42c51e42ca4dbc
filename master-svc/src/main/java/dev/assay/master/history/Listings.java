package dev.assay.master.history;

import com.google.protobuf.ProtocolMessageEnum;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.function.LongFunction;

/** What the lists of history share: their filters by dataset and by state. */
@ApplicationScoped
public class Listings {
    private final Datasets datasets;
    private final Transactions transactions;

    Listings(Datasets datasets, Transactions transactions) {
        this.datasets = datasets;
        this.transactions = transactions;
    }

    /** Reads in a transaction, given the dataset's id, or zero if no dataset is named. */
    public <T> Uni<T> ofDataset(String datasetName, LongFunction<Uni<T>> read) {
        return transactions.run(() -> datasetName.isEmpty()
                ? read.apply(0)
                : datasets.require("dataset_name", datasetName).chain(dataset -> read.apply(dataset.id)));
    }

    /** Refuses a state that no record has, since an empty list would look like good news. */
    public static <S extends Enum<S> & ProtocolMessageEnum> List<S> states(List<S> states) {
        if (states.stream().anyMatch(state -> state.name().equals("UNRECOGNIZED") || state.getNumber() == 0)) {
            throw Refusal.of("states", Problem.Reason.INVALID, "holds an unknown state");
        }
        return states;
    }
}
