package io.tieredcache.it.history;

import io.tieredcache.KeyScope;
import io.tieredcache.it.history.Subject.Trait;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;

/** In a cache with tenants, two neighbouring rows have the same key, and the calling thread's tenant tells them apart. */
@ApplicationScoped
public class Tenants implements KeyScope {
    static final List<String> NAMES = List.of("even", "odd");
    private static final ThreadLocal<Integer> CURRENT = ThreadLocal.withInitial(() -> 0);

    /** Makes this thread the row's tenant. */
    static void enter(Subject subject, int id) {
        CURRENT.set(id % count(subject));
    }

    static int keyOf(Subject subject, int id) {
        return id / count(subject);
    }

    /** Returns the row that the key stands for on this thread. */
    static int idOf(Subject subject, int key) {
        return key * count(subject) + CURRENT.get() % count(subject);
    }

    @Override
    public String current(String cache) {
        return Subject.named(cache).has(Trait.TENANTS) ? NAMES.get(CURRENT.get()) : null;
    }

    @Override
    public void runIn(String scope, Runnable task) {
        int outer = CURRENT.get();
        CURRENT.set(NAMES.indexOf(scope));
        try {
            task.run();
        } finally {
            CURRENT.set(outer);
        }
    }

    private static int count(Subject subject) {
        return subject.has(Trait.TENANTS) ? NAMES.size() : 1;
    }
}
