/** Runs rows, judges them against their targets, and writes tables and charts. */
@NullMarked
package io.tieredcache.bench.report;

import org.jspecify.annotations.NullMarked;
