/** The tier in Redis: connections, topology, key names, formats and scripts. */
@NullMarked
package io.tieredcache.impl.redis;

import org.jspecify.annotations.NullMarked;
