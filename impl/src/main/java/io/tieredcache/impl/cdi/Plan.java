package io.tieredcache.impl.cdi;

import jakarta.interceptor.InvocationContext;
import org.jspecify.annotations.Nullable;

/** What a call of one method does, worked out ahead. */
interface Plan {

    @Nullable
    Object invoke(InvocationContext call) throws Exception;
}
