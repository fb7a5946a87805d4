package io.tieredcache.impl.cdi;

import java.util.function.Supplier;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * Something that a server offers and plain Java SE may not. JNDI works only on a server's own threads, and not in every
 * phase of deployment, so it is looked for until the application has started, and kept.
 */
final class ContainerService<T> {
    private final Class<T> type;
    private final String name;
    private final Supplier<@Nullable T> otherwise;
    private volatile @Nullable T found;
    private volatile boolean settled;

    ContainerService(Class<T> type, String jndiName, Supplier<@Nullable T> otherwise) {
        this.type = type;
        this.name = jndiName;
        this.otherwise = otherwise;
    }

    @SuppressWarnings("BanJNDI") // the names are constants of the platform
    @Nullable
    T get() {
        if (found == null && !settled) {
            try {
                found = type.cast(InitialContext.doLookup(name));
            } catch (NamingException notOffered) {
                T other = otherwise.get();
                if (other != null) {
                    found = other;
                }
            }
        }
        return found;
    }

    /** Looks for the last time. */
    void settle() {
        get();
        settled = true;
    }
}
