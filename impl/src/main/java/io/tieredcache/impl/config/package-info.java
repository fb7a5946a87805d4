/** The options, and how they are read from MicroProfile Config. */
@NullMarked
package io.tieredcache.impl.config;

import org.jspecify.annotations.NullMarked;
