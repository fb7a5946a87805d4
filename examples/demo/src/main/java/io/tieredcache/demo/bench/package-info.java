/** What {@code scripts/bench shop} runs. */
@NullMarked
package io.tieredcache.demo.bench;

import org.jspecify.annotations.NullMarked;
