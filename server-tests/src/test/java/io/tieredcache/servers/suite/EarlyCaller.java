package io.tieredcache.servers.suite;

import static io.tieredcache.servers.suite.Loads.newKey;

import io.tieredcache.servers.suite.beans.BeanShelf;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;

/** Uses a cache before the application has started, when some servers offer no managed threads yet. */
@Singleton
@Startup
public class EarlyCaller {
    private final List<String> values = new ArrayList<>();

    @Inject
    BeanShelf shelf;

    @PostConstruct
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void call() {
        String key = newKey();
        values.add(shelf.backedUp(key));
        values.add(shelf.backedUp(key));
        shelf.evict(key);
        values.add(shelf.backedUp(key));
    }

    public List<String> loads() {
        return values.stream().map(value -> value.substring(value.indexOf('#'))).toList();
    }
}
