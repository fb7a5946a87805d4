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
 * Copies each entry to several Redis keys, spread over the slots of a cluster, so that no single server takes all reads
 * of a popular key. Works alone or with {@link TieredCached} and {@link DualKey}.
 */
@Documented
@Inherited
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface HotKey {

    /** The number of copies, from 1 to 1024. The property {@code tieredcache.cache.<name>.shards} overrides it. */
    @Nonbinding
    int shards();
}
