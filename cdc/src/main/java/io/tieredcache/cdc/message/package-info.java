/** Reads and writes the messages of a queue. */
@NullMarked
package io.tieredcache.cdc.message;

import org.jspecify.annotations.NullMarked;
