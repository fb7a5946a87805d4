package io.tieredcache.impl.cdi;

import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.AroundTimeout;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Notes the time just outside {@code @Transactional}, before it begins a transaction, and when a timer fires. */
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

    @AroundTimeout
    public @Nullable Object interceptTimer(InvocationContext call) throws Exception {
        return ((JtaTransactions) extension.transactions()).enterNew(call);
    }
}
