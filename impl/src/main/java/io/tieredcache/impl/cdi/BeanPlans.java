package io.tieredcache.impl.cdi;

import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import java.util.Map;

/** The plans for one bean class's methods. */
final class BeanPlans {
    private final Map<Signature, Plan> bySignature;

    /** Containers pass the same {@link Method} object each time, so its identity is the fastest key. Copied on write. */
    private volatile IdentityHashMap<Method, Plan> seen = new IdentityHashMap<>();

    BeanPlans(Map<Signature, Plan> bySignature) {
        this.bySignature = bySignature;
    }

    Plan of(Method method) {
        Plan plan = seen.get(method);
        return plan != null ? plan : learn(method);
    }

    private Plan learn(Method method) {
        Plan plan = bySignature.get(Signature.of(method));
        if (plan == null) {
            throw new IllegalStateException(
                    "TieredCache intercepted " + method + ", which it did not see at deployment");
        }
        IdentityHashMap<Method, Plan> known = seen;
        if (known.size() < 8 * bySignature.size()) {
            IdentityHashMap<Method, Plan> grown = new IdentityHashMap<>(known);
            grown.put(method, plan);
            seen = grown;
        }
        return plan;
    }
}
