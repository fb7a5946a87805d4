/** The JMH benchmarks. Each fails unless it has measured what it claims. */
@NullMarked
package io.tieredcache.bench.measure;

import org.jspecify.annotations.NullMarked;
