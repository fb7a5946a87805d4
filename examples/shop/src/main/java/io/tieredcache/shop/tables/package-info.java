/** The tables, as JPA entities for the queries to name. */
@NullMarked
package io.tieredcache.shop.tables;

import org.jspecify.annotations.NullMarked;
