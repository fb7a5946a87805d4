/** The keys and values that every cache is given. */
@NullMarked
package io.tieredcache.bench.data;

import org.jspecify.annotations.NullMarked;
