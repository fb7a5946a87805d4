package io.tieredcache.it.support;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.weld.environment.se.ContainerLifecycleObserver;
import org.jboss.weld.environment.se.Weld;

/** What the cached methods read, shared by all nodes. It counts the reads of each key. */
public class Rows {
    private final Map<String, Callable<String>> rows = new ConcurrentHashMap<>();
    private final Map<String, AtomicInteger> loads = new ConcurrentHashMap<>();

    /** Returns the key of a new row. */
    public String add(String value) {
        String key = UUID.randomUUID().toString();
        put(key, value);
        return key;
    }

    public void put(String key, String value) {
        onRead(key, () -> value);
    }

    public void onRead(String key, Callable<String> read) {
        rows.put(key, read);
    }

    /** Makes the next read of the row stop at a gate, with the value in hand. */
    public Gate holdNextRead(String key) {
        Gate gate = new Gate();
        Callable<String> read = rows.get(key);
        onRead(key, () -> {
            onRead(key, read);
            gate.pass();
            return read.call();
        });
        return gate;
    }

    public String read(String key) {
        loads.computeIfAbsent(key, first -> new AtomicInteger()).incrementAndGet();
        try {
            return rows.getOrDefault(key, () -> null).call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    public int loads(String key) {
        return loads.getOrDefault(key, new AtomicInteger()).get();
    }

    public void addTo(Weld weld) {
        weld.addContainerLifecycleObserver(ContainerLifecycleObserver.afterBeanDiscovery(
                event -> event.addBean().types(Rows.class).createWith(context -> this)));
    }
}
