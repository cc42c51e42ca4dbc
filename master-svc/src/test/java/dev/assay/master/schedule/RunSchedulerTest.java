package dev.assay.master.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.ShopFixture;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RunSchedulerTest extends ShopFixture {
    @Inject
    RunScheduler scheduler;

    @Test
    void aRunFiresAtTheEndOfItsIntervalInTheDatasetsZone() {
        addCheck(orders, "row_count > 0");
        updateOrders(Dataset.newBuilder().setIsActive(true).setTimeZone("Asia/Shanghai"));
        passAt("2026-03-10T15:59:59Z");
        assertThat(executionDates()).isEmpty();
        passAt("2026-03-10T16:00:00Z");
        assertThat(executionDates()).containsExactly("03-09 16:00");
    }

    @Test
    void schedulersThatRaceMakeEachRunOnce() {
        everyMinute();
        for (int minute = 1; minute <= 5; minute++) {
            clock.advance(Duration.ofMinutes(1));
            complete(Uni.join()
                    .all(scheduler.runOnce(), scheduler.runOnce(), scheduler.runOnce())
                    .andFailFast());
        }
        assertThat(executionDates())
                .containsExactly("03-10 12:00", "03-10 12:01", "03-10 12:02", "03-10 12:03", "03-10 12:04");
    }

    @Test
    void catchUpAfterDowntimeTakesOnlyTheNewestIntervals() {
        everyMinute();
        passAt("2026-06-10T12:00:30Z");
        assertThat(executionDates())
                .hasSize(RunScheduler.MAX_CATCH_UP)
                .startsWith("06-10 11:50")
                .endsWith("06-10 11:59");
    }

    @Test
    void timeSwitchedOffIsNotMadeUpFor() {
        everyMinute();
        updateOrders(Dataset.newBuilder().setIsActive(false));
        passAt("2026-03-10T12:05:10Z");
        updateOrders(Dataset.newBuilder().setIsActive(true));
        passAt("2026-03-10T12:06:00Z");
        assertThat(executionDates()).containsExactly("03-10 12:05");
    }

    @Test
    void anInactiveSourceGetsNoRunsAndNoScans() {
        everyMinute();
        updateSource(DataSource.newBuilder().setIsActive(false));
        passAt("2026-03-12T00:00:00Z");
        complete(scanScheduler.runOnce());
        assertThat(jobCount("TRUE")).isZero();
    }

    @Test
    void aScheduledRunIsNotRepeatedWhenTheCursorIsPutBack() {
        everyMinute();
        passAt("2026-03-10T12:01:00Z");
        clock.set(NOON.plusSeconds(59));
        updateOrders(Dataset.newBuilder().setTimeZone("Asia/Tokyo"));
        passAt("2026-03-10T12:01:01Z");
        assertThat(executionDates()).containsExactly("03-10 12:00");
    }

    private void everyMinute() {
        addCheck(orders, "row_count > 0");
        updateOrders(Dataset.newBuilder().setIsActive(true).setScheduleInterval("* * * * *"));
    }

    private void passAt(String time) {
        clock.set(Instant.parse(time));
        complete(scheduler.runOnce());
    }

    private List<String> executionDates() {
        return stored("run", "DATE_FORMAT(execution_date, '%m-%d %H:%i')");
    }
}
