/** A small shop whose {@link io.tieredcache.shop.Catalog} is cached. */
@NullMarked
package io.tieredcache.shop;

import org.jspecify.annotations.NullMarked;
