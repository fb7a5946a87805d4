package io.tieredcache;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tags the entries of a cached method's cache, whichever method or put fills them. {@link TieredEvict#tag()} and
 * {@link TieredCaches#evictTag(String, Object)} evict all entries with a tag, in every cache and scope.
 *
 * <pre>{@code
 * @TieredCached(name = "products") @CacheTag(name = "brand", from = "result.brand.id")
 * public Product find(long id) { ... }
 * }</pre>
 */
@Documented
@Repeatable(CacheTag.List.class)
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface CacheTag {

    /** The kind of tag, such as {@code "brand"}. */
    String name();

    /**
     * A property path to the tag's value, from a part of the key or from {@code result}. A collection or an array on the
     * way gives a tag per element, and null gives none. Without a path, the name alone is the tag.
     */
    String from() default "";

    /** Holds repeated annotations. */
    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface List {

        /** The tags. */
        CacheTag[] value();
    }
}
