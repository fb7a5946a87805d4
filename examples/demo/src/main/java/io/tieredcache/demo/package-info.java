/** Starts the example shop on two nodes, and shows and verifies what its caches do. */
@NullMarked
package io.tieredcache.demo;

import org.jspecify.annotations.NullMarked;
