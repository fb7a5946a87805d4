/** Holds the dashboard and the alert rules of {@code examples/monitoring} against Prometheus and the shop. */
@NullMarked
package io.tieredcache.demo.monitoring;

import org.jspecify.annotations.NullMarked;
