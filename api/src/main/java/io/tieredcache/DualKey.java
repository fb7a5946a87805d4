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
 * Keeps a longer-lived backup of each entry in Redis. When the main key has expired, callers get the backup at once while
 * one refresh runs in the whole deployment. An eviction removes both. Works alone or with {@link TieredCached} and
 * {@link HotKey}.
 */
@Documented
@Inherited
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface DualKey {

    /** Life of the backup, such as {@code "6h"}; longer than {@code ttl}. */
    @Nonbinding
    String backupTtl() default "";
}
