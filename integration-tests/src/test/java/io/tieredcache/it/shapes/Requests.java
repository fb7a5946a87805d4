package io.tieredcache.it.shapes;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.impl.cdi.TieredCacheExtension;
import io.tieredcache.impl.engine.Tracing;
import java.util.ArrayList;
import java.util.List;

/** Lists the requests that one thread makes to Redis. Each is one round trip to every server that has some of its keys. */
final class Requests {
    private Requests() {}

    /** Returns how many calls each of the work's requests carried. */
    static List<Integer> of(CdiNode node, Runnable work) {
        Thread caller = Thread.currentThread();
        List<Integer> sizes = new ArrayList<>();
        node.bean(TieredCacheExtension.class).deployment().node().trace(new Tracing() {
            @Override
            public Span redis(String operation, int calls) {
                if (Thread.currentThread() == caller) {
                    sizes.add(calls);
                }
                return Span.NONE;
            }
        });
        work.run();
        return List.copyOf(sizes);
    }

    /** Runs the action whenever this thread has had the replies to such a request, and before it looks at them. */
    static void after(CdiNode node, String wanted, Runnable action) {
        Thread caller = Thread.currentThread();
        Tracing.Span acting = new Tracing.Span() {
            @Override
            public void end(String error) {
                action.run();
            }
        };
        node.bean(TieredCacheExtension.class).deployment().node().trace(new Tracing() {
            @Override
            public Span redis(String operation, int calls) {
                return Thread.currentThread() == caller && operation.equals(wanted) ? acting : Span.NONE;
            }
        });
    }
}
