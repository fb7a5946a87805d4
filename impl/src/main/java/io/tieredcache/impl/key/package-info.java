/** Turns arguments into keys: frozen objects for the local tier, and canonical text for Redis. */
@NullMarked
package io.tieredcache.impl.key;

import org.jspecify.annotations.NullMarked;
