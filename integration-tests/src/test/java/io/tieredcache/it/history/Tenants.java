package io.tieredcache.it.history;

import io.tieredcache.KeyScope;
import io.tieredcache.it.history.Subject.Trait;
import jakarta.enterprise.context.ApplicationScoped;

/** In a cache with tenants, two neighbouring rows have the same key, and the calling thread's tenant tells them apart. */
@ApplicationScoped
public class Tenants implements KeyScope {
    private static final int COUNT = 2;
    private static final ThreadLocal<Integer> CURRENT = ThreadLocal.withInitial(() -> 0);

    /** Makes this thread the row's tenant, and returns the row's key. */
    static int enter(Subject subject, int id) {
        CURRENT.set(id % count(subject));
        return id / count(subject);
    }

    /** Returns the row that the key stands for on this thread. */
    static int idOf(Subject subject, int key) {
        return key * count(subject) + CURRENT.get() % count(subject);
    }

    @Override
    public String current(String cache) {
        return Subject.named(cache).has(Trait.TENANTS) ? "tenant" + CURRENT.get() : null;
    }

    private static int count(Subject subject) {
        return subject.has(Trait.TENANTS) ? COUNT : 1;
    }
}
