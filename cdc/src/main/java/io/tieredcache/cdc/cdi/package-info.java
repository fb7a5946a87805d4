/** Checks the configuration at deployment, and starts and stops the rest. */
@NullMarked
package io.tieredcache.cdc.cdi;

import org.jspecify.annotations.NullMarked;
