package io.tieredcache.servers.suite.beans;

import io.tieredcache.DualKey;
import io.tieredcache.TieredCached;
import jakarta.enterprise.inject.Stereotype;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A stereotype that caches all of a bean's methods. */
@Stereotype
@TieredCached(ttl = "1h")
@DualKey(backupTtl = "2h")
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Reference {}
