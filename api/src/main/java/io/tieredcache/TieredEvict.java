package io.tieredcache;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Evicts a key, a tag or a whole cache on every node after the method. Inside a transaction that happens on commit, and not at
 * all on rollback. A method that throws evicts too, unless a rollback undoes its work.
 */
@Documented
@Repeatable(TieredEvict.List.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TieredEvict {

    /** The cache. Give this or {@link #tag}. */
    String name() default "";

    /**
     * The name of a {@link CacheTag} to evict in all caches. The key is then the tag's value, or a collection or an array
     * of values.
     */
    String tag() default "";

    /**
     * Property paths into the arguments or the result, such as {@code "product.id"}, {@code "arg0.id"} or
     * {@code "result.id"}, that form the key. Overrides {@link CacheKey}.
     */
    String[] key() default {};

    /** Whether to clear the whole cache. */
    boolean all() default false;

    /** Whether to evict ahead of the method too. */
    boolean before() default false;

    /** Holds repeated annotations. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface List {
        /** The evictions. */
        TieredEvict[] value();
    }
}
