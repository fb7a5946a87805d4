/** Copies results and writes them as JSON, by their declared type and their fields. */
@NullMarked
package io.tieredcache.impl.value;

import org.jspecify.annotations.NullMarked;
