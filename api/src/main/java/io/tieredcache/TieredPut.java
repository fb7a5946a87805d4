package io.tieredcache;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes the method's result the entry: in Redis first, then in Caffeine, and on commit if there is a transaction. Where
 * the order of two writes can't be known, or the method throws, the key is evicted instead.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TieredPut {

    /** The cache. */
    String name();

    /**
     * Property paths into the arguments or the result, such as {@code "product.id"}, {@code "arg0.id"} or
     * {@code "result.id"}, that form the key. Overrides {@link CacheKey}.
     */
    String[] key() default {};
}
