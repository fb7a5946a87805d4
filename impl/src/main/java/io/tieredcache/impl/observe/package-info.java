/** Adapters that publish the caches' figures. */
@NullMarked
package io.tieredcache.impl.observe;

import org.jspecify.annotations.NullMarked;
