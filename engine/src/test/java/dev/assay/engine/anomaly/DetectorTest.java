package dev.assay.engine.anomaly;

import static dev.assay.engine.anomaly.Generated.change;
import static dev.assay.engine.anomaly.Generated.daily;
import static dev.assay.engine.anomaly.Generated.hourly;
import static dev.assay.engine.anomaly.Generated.scale;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DetectorTest {
    @ParameterizedTest
    @ValueSource(doubles = {0.02, 0.05})
    void plantedDropsAreCaughtAndOrdinaryDaysAreQuiet(double noise) {
        int planted = 0;
        int caught = 0;
        int ordinary = 0;
        int falseAlarms = 0;
        for (long seed = 9001; seed <= 9012; seed++) {
            List<Point> series = daily(seed, 130, noise);
            Set<Integer> drops = new Random(-seed).ints(6, 28, 130).boxed().collect(Collectors.toSet());
            drops.forEach(day -> change(series, day, value -> value * 0.7));
            List<Integer> found = anomalies(series);
            planted += drops.size();
            caught += (int) found.stream().filter(drops::contains).count();
            ordinary += series.size() - 14 - drops.size();
            falseAlarms +=
                    (int) found.stream().filter(day -> !drops.contains(day)).count();
        }
        assertThat(caught * 100).isGreaterThanOrEqualTo(planted * 95);
        assertThat(falseAlarms * 200).isLessThanOrEqualTo(ordinary);
    }

    @Test
    void outliersInTheFirstWeeksDoNotHideLaterOnes() {
        List<Point> series = daily(11, 50, 0.03);
        change(series, 0, value -> value * 50);
        change(series, 9, value -> 0);
        change(series, 40, value -> value * 0.7);
        assertThat(anomalies(series)).containsExactly(40);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1.6, 3})
    void aLastingShiftIsToldForSomeDaysAndThenIsTheNewNormal(double factor) {
        List<Point> series = daily(12, 100, 0.03);
        scale(series, 60, 100, factor);
        change(series, 85, value -> value * 0.7);
        assertThat(anomalies(series)).contains(60, 61, 62, 63, 85).isSubsetOf(60, 61, 62, 63, 64, 85);
    }

    @Test
    void aMonthEndSurprisesOnceAndItsAbsenceThenDoes() {
        List<Point> series = daily(13, 210, 0.03);
        List<Integer> ends = IntStream.range(0, series.size())
                .filter(day -> date(series.get(day)).plusDays(1).getDayOfMonth() == 1)
                .boxed()
                .toList();
        ends.subList(0, ends.size() - 1).forEach(day -> change(series, day, value -> value * 1.6));
        assertThat(anomalies(series)).containsExactly(ends.get(0), ends.get(ends.size() - 1));
    }

    @Test
    void gapsKeepTheWeekInStep() {
        List<Point> series = daily(14, 120, 0.03);
        change(series, 30, value -> Double.NaN);
        change(series, 110, value -> value * 0.7);
        series.subList(50, 60).clear();
        assertThat(anomalies(series)).containsExactly(100);
    }

    @Test
    void closedWeekendsAreQuietAndAClosedWeekdayIsNot() {
        List<Point> series = daily(15, 80, 0.03);
        IntStream.range(0, 80).filter(day -> day % 7 >= 5 || day == 58).forEach(day -> change(series, day, value -> 0));
        assertThat(anomalies(series)).containsExactly(58);
    }

    @ParameterizedTest
    @CsvSource({"0, 3", "500, 350", "-2.5, -2.6", "1e15, 0"})
    void aConstantSeriesIsQuietUntilItMovesHoweverOften(double usual, double other) {
        assertThat(anomalies(days(60, day -> day == 30 || day == 45 ? other : usual)))
                .containsExactly(30, 45);
    }

    @Test
    void aLineWithoutNoiseIsQuiet() {
        assertThat(anomalies(days(100, day -> 1000.5 + 12.25 * day))).isEmpty();
        assertThat(anomalies(days(100, day -> 5000 + 10 * day - (day % 7 >= 5 ? 2000 : 0))))
                .isEmpty();
        assertThat(anomalies(days(100, day -> (5000 + 10 * day) * (day % 7 >= 5 ? 0.6 : 1))))
                .isEmpty();
        assertThat(anomalies(days(100, day -> 1000 * Math.pow(1.01, day)))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "1, 3", "1, 5", "7, 13", "37, 23", "13, 11"})
    void aSeriesThatCyclesThroughAFewValuesIsQuietUntilADrop(int stride, int values) {
        assertThat(anomalies(days(60, day -> day == 40 ? 700 : 1000 + day * stride % values)))
                .containsExactly(40);
        assertThat(anomalies(days(
                        60, day -> (day == 45 ? 0.5 : 1) * ((day % 7 < 5 ? 200 : 120) + day * stride % values))))
                .containsExactly(45);
    }

    @ParameterizedTest
    @CsvSource({"7, 5, 10", "1, 5, 10", "1, 4, 25", "3, 11, 5", "1, 10, 3", "2, 5, 1"})
    void aCycleOfAnotherLengthThanAWeekIsQuietUntilADrop(int stride, int values, int step) {
        assertThat(anomalies(days(60, day -> day == 40 ? 700 : 1000 + step * (day * stride % values))))
                .containsExactly(40);
    }

    @Test
    void smallCountsAreQuietUntilABurst() {
        Random random = new Random(16);
        List<Point> series = days(
                120,
                day -> day == 100
                        ? 25
                        : random.doubles(50).filter(draw -> draw < 0.02).count());
        assertThat(anomalies(series)).containsExactly(100);
    }

    @Test
    void anHourlySeriesHasItsDayAndWeekLearntAndTheSameDropIsCaughtEachTime() {
        List<Point> series = hourly(17, 56, 0.03);
        List<Integer> drops = List.of(24 * 35 + 6, 24 * 40 + 18, 24 * 44 + 6, 24 * 50 + 11);
        drops.forEach(hour -> change(series, hour, value -> value * 0.5));
        assertThat(anomalies(series).stream().filter(hour -> hour >= 24 * 14)).containsExactlyElementsOf(drops);
    }

    @Test
    void anHourlySeriesAdaptsToAShiftWithinTwoDays() {
        List<Point> series = hourly(18, 56, 0.03);
        scale(series, 24 * 36, series.size(), 1.7);
        assertThat(anomalies(series).stream().filter(hour -> hour >= 24 * 14).toList())
                .contains(24 * 36)
                .allMatch(hour -> hour >= 24 * 36 && hour < 24 * 38);
    }

    @Test
    void aLiveCheckSaysWhatABacktestDoesAndNeitherSeesTheFuture() {
        for (List<Point> series : List.of(daily(19, 40, 0.05), hourly(19, 12, 0.05))) {
            List<Expectation> backtest = new Detector(Settings.DEFAULT).backtest(series);
            Detector live = new Detector(Settings.DEFAULT);
            for (int index : List.of(20, 21, 39, 25, series.size() - 1)) {
                assertThat(live.judge(series.subList(0, index), series.get(index)))
                        .isEqualTo(backtest.get(index));
            }
        }
    }

    @Test
    void anAnomalyIsExactlyAValueOutsideTheRangeWhateverTheSeries() {
        Random random = new Random(20);
        for (int round = 0; round < 12; round++) {
            List<Point> series = new ArrayList<>();
            Instant time = Generated.START;
            double size = Math.pow(10, random.nextInt(60) - 30);
            for (int index = 0; index < 90; index++) {
                time = time.plusSeconds(random.nextInt(round % 2 == 0 ? 4000 : 300_000));
                series.add(new Point(time, random.nextInt(4) == 0 ? 0 : size * Math.tan(3 * random.nextDouble())));
            }
            List<Expectation> found = new Detector(Settings.DEFAULT).backtest(series);
            for (int index = 0; index < series.size(); index++) {
                Expectation one = found.get(index);
                double value = series.get(index).value();
                assertThat(one.lower()).isLessThanOrEqualTo(one.upper());
                assertThat(one.anomaly()).isEqualTo(value < one.lower() || value > one.upper());
            }
            assertThat(found.get(89).status()).isEqualTo(Expectation.Status.JUDGED);
        }
    }

    @Test
    void settingsNarrowTheRangeChooseItsSideAndSpareHolidaysAndMarkedPoints() {
        List<Point> series = daily(21, 60, 0.03);
        change(series, 40, value -> value * 0.6);
        change(series, 50, value -> value * 1.5);
        List<Point> past = series.subList(0, 59);
        List<Double> lowers = IntStream.of(1, 5, 10)
                .mapToObj(level -> new Detector(new Settings(level, Direction.BOTH, ZoneOffset.UTC, Set.of()))
                        .judge(past, series.get(59))
                        .lower())
                .toList();
        assertThat(lowers).isSorted().doesNotHaveDuplicates();
        assertThat(anomalies(series, new Settings(5, Direction.UP, ZoneOffset.UTC, Set.of())))
                .containsExactly(50);
        assertThat(anomalies(series, new Settings(5, Direction.DOWN, ZoneOffset.UTC, Set.of())))
                .containsExactly(40);
        assertThat(anomalies(series, new Settings(5, Direction.BOTH, ZoneOffset.UTC, Set.of(date(series.get(40))))))
                .containsExactly(50);
        series.set(50, new Point(series.get(50).time(), series.get(50).value(), true));
        assertThat(anomalies(series)).containsExactly(40);
    }

    private static List<Point> days(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count)
                .mapToObj(day -> new Point(Generated.START.plus(Duration.ofDays(day)), value.applyAsDouble(day)))
                .toList();
    }

    private static LocalDate date(Point point) {
        return LocalDate.ofInstant(point.time(), ZoneOffset.UTC);
    }

    private static List<Integer> anomalies(List<Point> series) {
        return anomalies(series, Settings.DEFAULT);
    }

    private static List<Integer> anomalies(List<Point> series, Settings settings) {
        List<Expectation> found = new Detector(settings).backtest(series);
        return IntStream.range(0, found.size())
                .filter(index -> found.get(index).anomaly())
                .boxed()
                .toList();
    }
}
