package io.tieredcache.bench.subject;

import io.tieredcache.bench.data.Database;

/** A bean whose methods load from the benchmark's database. */
public abstract class Loader {
    @SuppressWarnings("NullAway.Init")
    private Database database;

    public void use(Database source) {
        database = source;
    }

    protected Database database() {
        return database;
    }
}
