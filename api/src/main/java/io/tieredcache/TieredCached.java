package io.tieredcache;

import jakarta.enterprise.util.Nonbinding;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Answers a call from Caffeine, then Redis, then the method, and fills both tiers on the way back.
 *
 * <p>On a class or a stereotype it covers the public instance methods that return a value and carry neither
 * {@link TieredEvict} nor {@link TieredPut}. CDI does not intercept {@code this.method()}, so such a call is not cached.
 *
 * <p>Each option member is read like the property {@code tieredcache.cache.<name>.<option>}, which overrides it. An
 * empty member leaves the option to {@code tieredcache.default.<option>} or the built-in value.
 */
@Documented
@Inherited
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface TieredCached {

    /** The cache. Methods with one name share entries. The default is unique to the bean class and the method. */
    @Nonbinding
    String name() default "";

    /**
     * Property paths into the arguments, such as {@code "order.customer.id"} or {@code "arg0.id"}, that form the key.
     * Overrides {@link CacheKey}.
     */
    @Nonbinding
    String[] key() default {};

    /** A bean that picks the calls and results to leave uncached. */
    @Nonbinding
    Class<? extends CacheCondition> condition() default CacheCondition.class;

    /**
     * A method of the same class, with the same parameters and return type, that answers a call whose load is refused or
     * that has waited for {@code lock-wait}. Its result is never cached.
     */
    @Nonbinding
    String fallback() default "";

    /** Life in Redis, such as {@code "10m"}; or {@code "never"}, with {@link #refreshAfter}. */
    @Nonbinding
    String ttl() default "";

    /** Random extra life, drawn per write: a percentage or a duration. */
    @Nonbinding
    String jitter() default "";

    /** Life in Caffeine, never past that of the entry in Redis. */
    @Nonbinding
    String localTtl() default "";

    /** The heap that this cache may fill on one node, such as {@code "64MB"}. */
    @Nonbinding
    String localMaxSize() default "";

    /** The most entries on one node. */
    @Nonbinding
    String localMaxEntries() default "";

    /** Life of null and of an empty {@code Optional}; {@code "0"} caches neither. */
    @Nonbinding
    String nullTtl() default "";

    /** How long the lease of a dead loader holds others up. */
    @Nonbinding
    String lockTimeout() default "";

    /** The longest wait for a load by another caller. */
    @Nonbinding
    String lockWait() default "";

    /** When a load inside a transaction is shared: {@code "commit"} or {@code "share"} (at once). */
    @Nonbinding
    String inTransaction() default "";

    /** How other nodes learn of an eviction: {@code "broadcast"}, {@code "ttl"} or {@code "version"}. */
    @Nonbinding
    String consistency() default "";

    /** What is loaded this soon after an eviction is gone when the delay ends. */
    @Nonbinding
    String secondEvictDelay() default "";

    /** A larger result is returned but not stored. */
    @Nonbinding
    String maxValueSize() default "";

    /** Change it to abandon the entries that the cache holds. */
    @Nonbinding
    String version() default "";

    /** The age from which a read has the entry loaded anew in the background. */
    @Nonbinding
    String refreshAfter() default "";

    /** The age from which a read has Caffeine's copy fetched anew from Redis in the background. */
    @Nonbinding
    String localRefreshAfter() default "";

    /** How long callers wait for a refresh before they take the old value. */
    @Nonbinding
    String softTimeout() default "";

    /** The most loads at once on one node; further ones queue. */
    @Nonbinding
    String maxConcurrentLoads() default "";

    /** The most loads a second on one node; further ones queue. */
    @Nonbinding
    String maxLoadRate() default "";

    /** The most loads that queue on one node; further ones are refused. */
    @Nonbinding
    String maxQueuedLoads() default "";

    /** The number of keys that exist. Turns the Bloom filter on, which needs a {@link KeySource}. */
    @Nonbinding
    String bloomExpectedKeys() default "";

    /** The share of unknown keys that the Bloom filter lets pass, such as {@code "1%"}. */
    @Nonbinding
    String bloomErrorRate() default "";

    /** How often the Bloom filter is built anew. */
    @Nonbinding
    String bloomRebuildInterval() default "";

    /** How many of the hottest keys are listed, for starting nodes to fetch. */
    @Nonbinding
    String warmUpKeys() default "";
}
