/** The running shop: its nodes, its Redis and its database. */
@NullMarked
package io.tieredcache.demo.site;

import org.jspecify.annotations.NullMarked;
