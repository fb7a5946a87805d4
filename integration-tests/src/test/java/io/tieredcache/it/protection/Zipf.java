package io.tieredcache.it.protection;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Draws ids from 0 up, each with a weight of one over its rank. */
final class Zipf {
    private final double[] cumulative;
    private final Random random = new Random(1);

    Zipf(int ids) {
        cumulative =
                IntStream.rangeClosed(1, ids).mapToDouble(rank -> 1.0 / rank).toArray();
        Arrays.parallelPrefix(cumulative, Double::sum);
    }

    long next() {
        int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
        return found < 0 ? -found - 1 : found;
    }
}
