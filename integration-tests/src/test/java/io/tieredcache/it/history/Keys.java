package io.tieredcache.it.history;

import io.tieredcache.CacheName;
import io.tieredcache.KeySource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.function.Consumer;

/** What the Bloom filters are built from, while rows are being inserted. */
public abstract class Keys implements KeySource<Integer> {
    @Inject
    Database database;

    @Override
    public void forEachKey(Consumer<? super Integer> sink) {
        Subject subject = subject();
        for (int id : database.table(subject).ids()) {
            int key = Tenants.keyOf(subject, id);
            if (Tenants.idOf(subject, key) == id) {
                sink.accept(key);
            }
        }
    }

    protected abstract Subject subject();

    @ApplicationScoped
    @CacheName("filtered")
    public static class Filtered extends Keys {
        @Override
        protected Subject subject() {
            return Subject.FILTERED;
        }
    }

    @ApplicationScoped
    @CacheName("scoped")
    public static class Scoped extends Keys {
        @Override
        protected Subject subject() {
            return Subject.SCOPED;
        }

        @Override
        public Collection<String> scopes() {
            return Tenants.NAMES;
        }
    }
}
