package dev.assay.engine.anomaly;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;

/** Learns how far the days at the turn of a month stand from other days. */
final class MonthEnds {
    /** The last three days, the first day, and the last working day. */
    private static final int PLACES = 5;

    private static final int MAX_MONTHS = 16;
    // In deviations of the noise.
    private static final double SIGNIFICANT = 4.5;
    private static final double ONCE = 3;
    // The share of the usual effect that a month must show to bear it out.
    private static final double AGREEMENT = 0.4;

    /**
     * What a day's place in the month adds.
     *
     * @param months how many earlier months show it
     * @param isSure if not, it may have been an accident, and the day may be with it or without
     */
    record Effect(double size, int months, boolean isSure) {
        static final Effect NONE = new Effect(0, 0, false);
    }

    private final double[][] departures = new double[PLACES][MAX_MONTHS];
    private final int[] counts = new int[PLACES];
    // The last day is often the last working day too. Until they have fallen apart, either may be the cause.
    private final BitSet seenTogether = new BitSet();

    /** A bit for each place that the day holds. */
    static int placesOf(long epochDay) {
        LocalDate day = LocalDate.ofEpochDay(epochDay);
        int left = day.lengthOfMonth() - day.getDayOfMonth();
        DayOfWeek weekday = day.getDayOfWeek();
        boolean isLastWorking =
                weekday == DayOfWeek.FRIDAY ? left < 3 : left == 0 && weekday.compareTo(DayOfWeek.FRIDAY) < 0;
        return (left < 3 ? 1 << left : 0) | (day.getDayOfMonth() == 1 ? 1 << 3 : 0) | (isLastWorking ? 1 << 4 : 0);
    }

    void learn(int places, double departure) {
        seenTogether.set(places);
        for (int place = 0; place < PLACES; place++) {
            if (((places >> place) & 1) != 0) {
                departures[place][counts[place]++ % MAX_MONTHS] = departure;
            }
        }
    }

    Effect effect(int places, double noise) {
        Effect strongest = Effect.NONE;
        for (int place = 0; place < PLACES; place++) {
            Effect effect = ((places >> place) & 1) == 0 || counts[place] == 0
                    ? Effect.NONE
                    : effectAt(place, noise, seenTogether.get(places));
            boolean isStronger = effect.isSure() == strongest.isSure()
                    ? Math.abs(effect.size()) > Math.abs(strongest.size())
                    : effect.isSure();
            strongest = isStronger ? effect : strongest;
        }
        return strongest;
    }

    private Effect effectAt(int place, double noise, boolean isFamiliar) {
        int months = Math.min(counts[place], MAX_MONTHS);
        double[] seen = departures[place];
        double usual = Statistics.median(seen, months);
        long agreeing = Arrays.stream(seen, 0, months)
                .filter(size -> size / usual > AGREEMENT)
                .count();
        double chance = noise * Math.max(1.5, SIGNIFICANT / Math.sqrt(months));
        if (months > 1 && Math.abs(usual) > chance && agreeing > 1) {
            return new Effect(usual, months, isFamiliar && agreeing == months);
        }
        // A rise that is seen once is likelier a habit than a drop is.
        double once =
                months <= 2 ? Arrays.stream(seen, 0, months).max().orElse(0) : seen[(counts[place] - 1) % MAX_MONTHS];
        return (months == 1 ? Math.abs(once) : once) > ONCE * noise ? new Effect(once, 1, false) : Effect.NONE;
    }
}
