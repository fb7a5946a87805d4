/** Annotations and interfaces that put a CDI bean's method behind Caffeine and Redis. */
@NullMarked
package io.tieredcache;

import org.jspecify.annotations.NullMarked;
