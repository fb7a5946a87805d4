/** The portable extension, its checks, the interceptor and the ties to the container. */
@NullMarked
package io.tieredcache.impl.cdi;

import org.jspecify.annotations.NullMarked;
