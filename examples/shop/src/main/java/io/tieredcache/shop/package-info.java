/** A shop's product page. All its caching is in {@link io.tieredcache.shop.Catalog} and {@link io.tieredcache.shop.Offers}. */
@NullMarked
package io.tieredcache.shop;

import org.jspecify.annotations.NullMarked;
