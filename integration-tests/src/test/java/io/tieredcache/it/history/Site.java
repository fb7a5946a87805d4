package io.tieredcache.it.history;

import io.tieredcache.fixtures.CdiNode;
import java.util.List;

/** A Redis deployment, and what can go wrong with it. */
interface Site extends AutoCloseable {
    String NAMESPACE = "history";

    static Site start(String name) {
        return switch (name) {
            case "standalone" -> new StandaloneSite();
            case "sentinel" -> new SentinelSite();
            case "cluster" -> new ClusterSite();
            default ->
                throw new IllegalArgumentException("history.sites takes standalone, sentinel and cluster, not " + name);
        };
    }

    String name();

    void connect(int member, CdiNode.Builder node);

    List<Fault> faults();

    @Override
    void close();
}
