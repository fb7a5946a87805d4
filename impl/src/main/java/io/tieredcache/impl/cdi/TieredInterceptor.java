package io.tieredcache.impl.cdi;

import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The one interceptor. It comes last, so that a hit skips no check that another one makes. */
@Tiered
@Interceptor
@Priority(TieredInterceptor.PRIORITY)
public class TieredInterceptor implements Serializable {
    static final int PRIORITY = 1_000_000;
    private static final long serialVersionUID = 1L;

    private final TieredCacheExtension extension;

    /** Each instance serves one target. Racing threads would find the same plans. */
    private transient @Nullable BeanPlans plans;

    @Inject
    public TieredInterceptor(TieredCacheExtension extension) {
        this.extension = extension;
    }

    @AroundInvoke
    public @Nullable Object intercept(InvocationContext call) throws Exception {
        BeanPlans known = plans;
        if (known == null) {
            known = extension.deployment().plansOf(call.getTarget().getClass());
            plans = known;
        }
        return known.of(call.getMethod()).invoke(call);
    }
}
