/** The read path and the write path, in plain Java. */
@NullMarked
package io.tieredcache.impl.engine;

import org.jspecify.annotations.NullMarked;
