package io.tieredcache.bench.subject;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.time.Duration;

/** The least that a CDI cache can do: look its first argument up in a Caffeine that is bounded in size and time. */
@BareCached
@Interceptor
@Priority(Interceptor.Priority.APPLICATION)
public class BareInterceptor {
    private final Cache<Object, Object> cache = Caffeine.newBuilder()
            .maximumSize(1_000_000)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    @AroundInvoke
    public Object intercept(InvocationContext call) throws Exception {
        Object key = call.getParameters()[0];
        Object value = cache.getIfPresent(key);
        if (value == null) {
            value = call.proceed();
            cache.put(key, value);
        }
        return value;
    }
}
