/** Evictions from a database's change events. The packages below this one are internal. */
@NullMarked
package io.tieredcache.cdc;

import org.jspecify.annotations.NullMarked;
