/** A page that shows the shop under traffic, with buttons that cause trouble. */
@NullMarked
package io.tieredcache.demo.live;

import org.jspecify.annotations.NullMarked;
