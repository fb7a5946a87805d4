package io.tieredcache.impl.cdi;

import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Runs just after the container has begun a transaction for an EJB, to note the time. */
@InNewTransaction
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 198)
public class NewTransactionInterceptor implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TieredCacheExtension extension;

    @Inject
    public NewTransactionInterceptor(TieredCacheExtension extension) {
        this.extension = extension;
    }

    @AroundInvoke
    public @Nullable Object intercept(InvocationContext call) throws Exception {
        return ((JtaTransactions) extension.transactions()).enterNew(call);
    }
}
