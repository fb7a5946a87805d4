/** Turns changed rows into evictions. */
@NullMarked
package io.tieredcache.cdc.mapping;

import org.jspecify.annotations.NullMarked;
