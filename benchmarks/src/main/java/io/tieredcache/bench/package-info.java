/** The command line of {@code scripts/bench}, and the rows that it can run. */
@NullMarked
package io.tieredcache.bench;

import org.jspecify.annotations.NullMarked;
