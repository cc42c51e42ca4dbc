package dev.assay.master.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.v1.Hello;
import dev.assay.v1.Lease;
import dev.assay.v1.WorkResponse;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerStreamTest {
    @Test
    void aStreamWhoseWorkerSaidGoodbyeTakesNoLeaseDespiteItsCredits() {
        List<WorkResponse> sent = new ArrayList<>();
        WorkerStream stream = new WorkerStream(Hello.getDefaultInstance(), sent::add);
        List<Lease> leases = List.of(Lease.getDefaultInstance(), Lease.getDefaultInstance());

        assertThat(stream.offer(leases, () -> 1)).isEqualTo(1);
        stream.refuseOffers();

        assertThat(stream.offer(leases, () -> 2)).isZero();
        assertThat(sent).hasSize(1);
    }
}
