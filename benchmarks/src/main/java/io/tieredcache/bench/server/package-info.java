/** The web application that times hits inside an application server. */
@NullMarked
package io.tieredcache.bench.server;

import org.jspecify.annotations.NullMarked;
