/** What keys and values both need to know about Java types: generics, fields and the JDK's value types. */
@NullMarked
package io.tieredcache.impl.types;

import org.jspecify.annotations.NullMarked;
