/** TieredCache, its peers and the floors, each set up behind one interface. */
@NullMarked
package io.tieredcache.bench.subject;

import org.jspecify.annotations.NullMarked;
