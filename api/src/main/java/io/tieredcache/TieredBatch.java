package io.tieredcache;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Caches a method that takes a {@code Collection}, {@code List} or {@code Set} of keys and returns a {@code Map}, with an
 * entry per key. The method is given only the keys that no tier holds; those that it leaves out are cached as null. The
 * caller's map has the order of its keys, without the absent ones.
 *
 * <p>Further key parameters join each key, in their order. {@link TieredCached}, {@link HotKey}, {@link DualKey} and
 * {@link CacheTag} may stand beside it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface TieredBatch {

    /** The cache, whose entries it shares with single-key methods. The default is unique to the method. */
    String name() default "";

    /** As {@link TieredCached#fallback()}; it is given the keys whose load was refused. */
    String fallback() default "";
}
