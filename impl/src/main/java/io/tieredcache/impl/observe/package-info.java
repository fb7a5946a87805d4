/** Adapters that show the caches to metrics systems, tracers and JMX. */
@NullMarked
package io.tieredcache.impl.observe;

import org.jspecify.annotations.NullMarked;
