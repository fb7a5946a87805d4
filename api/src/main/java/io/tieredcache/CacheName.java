package io.tieredcache;

import jakarta.enterprise.util.Nonbinding;
import jakarta.inject.Qualifier;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the cache behind an injected {@link TieredCache}, and declares it if no method does. Its types are checked at
 * deployment. On a {@link KeySource} or {@link ValueCodec} bean, it names the cache that the bean serves.
 *
 * <pre>{@code
 * @Inject @CacheName("products") TieredCache<Long, Product> products;
 * }</pre>
 */
@Documented
@Qualifier
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.METHOD, ElementType.TYPE})
public @interface CacheName {

    /** The cache. */
    @Nonbinding
    String value();
}
