package io.tieredcache.impl.redis;

import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * The tags that an entry carries, written as {@code <clock>,<cell>,<cell>}.
 *
 * @param clock the number of a tag eviction that came before the value was read; a later one of its tags voids it
 * @param cells the tags, hashed into {@link #CELLS} cells
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record EntryTags(long clock, int[] cells) {
    public static final int CELLS = 1 << 18;
    public static final EntryTags NONE = new EntryTags(0, new int[0]);

    public boolean isEmpty() {
        return cells.length == 0;
    }

    String text() {
        return isEmpty()
                ? ""
                : Arrays.stream(cells).mapToObj(cell -> "," + cell).collect(Collectors.joining("", "" + clock, ""));
    }

    /** Throws {@link NumberFormatException} for anything that {@link #text} does not write. */
    static EntryTags parse(String text) {
        String[] numbers = text.split(",", -1);
        return new EntryTags(
                Long.parseLong(numbers[0]),
                Arrays.stream(numbers, 1, numbers.length)
                        .mapToInt(Integer::parseInt)
                        .toArray());
    }
}
