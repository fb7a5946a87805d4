package io.tieredcache.bench.data;

/** A key of three parts. */
public record Query(long id, String region, int page) {
    public static final String REGION = "eu-west";
    public static final int PAGE = 3;

    public static Query of(long id) {
        return new Query(id, REGION, PAGE);
    }
}
