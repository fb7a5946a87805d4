package io.tieredcache.bench.subject;

import io.tieredcache.fixtures.CdiNode;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.function.LongFunction;

/** The floor of a local hit: {@link BareInterceptor} on a Weld bean. */
final class BareCaffeine implements Subject {
    private final CdiNode node =
            CdiNode.with(Catalog.class, BareInterceptor.class).start();
    private final Catalog catalog = node.bean(Catalog.class);

    @ApplicationScoped
    public static class Catalog extends Loader {
        @BareCached
        public Object find(long id) {
            return database().load(id);
        }
    }

    BareCaffeine(Settings settings) {
        catalog.use(settings.database());
    }

    @Override
    public LongFunction<Object> reader() {
        return catalog::find;
    }

    @Override
    public void close() {
        node.close();
    }
}
