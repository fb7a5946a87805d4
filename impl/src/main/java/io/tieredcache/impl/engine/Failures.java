package io.tieredcache.impl.engine;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Tells which failures of the loads that a {@link Read} waited for are its own too. */
final class Failures {
    private final Object origin;
    private final Set<Object> keys = new HashSet<>();

    /** All keys of a batch report the same failure, which is judged once. */
    private final IdentityHashMap<Outcome.Failed, Boolean> verdicts = new IdentityHashMap<>();

    Failures(Object origin, List<Lookup> lookups) {
        this.origin = origin;
        lookups.forEach(lookup -> keys.add(lookup.key));
    }

    /** Another method may not declare a checked exception, and a batch may fail for a key that this read lacks. */
    boolean concerns(Outcome.Failed failure) {
        return verdicts.computeIfAbsent(
                failure,
                failed -> (failed.cause() instanceof RuntimeException
                                || failed.origin().equals(origin))
                        && keys.containsAll(failed.keys()));
    }
}
