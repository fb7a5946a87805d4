package io.tieredcache.impl.cdi;

import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Runs just outside {@code @Transactional}, to note the time before it begins a transaction. */
@MayBeginTransaction
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 199)
public class TransactionEntranceInterceptor implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TieredCacheExtension extension;

    @Inject
    public TransactionEntranceInterceptor(TieredCacheExtension extension) {
        this.extension = extension;
    }

    @AroundInvoke
    public @Nullable Object intercept(InvocationContext call) throws Exception {
        return ((JtaTransactions) extension.transactions()).enter(call);
    }
}
