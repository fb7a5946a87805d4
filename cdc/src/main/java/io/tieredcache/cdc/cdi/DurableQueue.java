package io.tieredcache.cdc.cdi;

import io.tieredcache.cdc.message.JmsQueue;
import io.tieredcache.impl.config.Option;
import java.util.function.Consumer;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The queue of durable evictions. JNDI is not ready during deployment, and a start-up bean may write before we start. */
final class DurableQueue implements Consumer<String> {
    private final String queue;
    private final String factory;
    private volatile @Nullable Consumer<String> found;

    DurableQueue(String queue, String factory) {
        this.queue = queue;
        this.factory = factory;
    }

    @Override
    public void accept(String message) {
        find().accept(message);
    }

    Consumer<String> find() {
        Consumer<String> known = found;
        if (known == null) {
            known = JmsQueue.of(
                    lookUp(CdcOptions.CONNECTION_FACTORY, factory, "jakarta.jms.ConnectionFactory"),
                    lookUp(CdcOptions.QUEUE, queue, "jakarta.jms.Destination"),
                    queue);
            found = known;
        }
        return known;
    }

    @SuppressWarnings("BanJNDI") // the names come from the application's configuration
    private static Object lookUp(Option<String> option, String name, String type) {
        try {
            return Class.forName(type).cast(InitialContext.doLookup(name));
        } catch (NamingException | ClassNotFoundException | ClassCastException e) {
            throw new IllegalStateException(
                    "%s: the server has no %s with the JNDI name %s".formatted(option.name(), type, name), e);
        }
    }
}
