/** The tier in this node's heap. */
@NullMarked
package io.tieredcache.impl.local;

import org.jspecify.annotations.NullMarked;
