package io.tieredcache.bench.report;

import io.tieredcache.bench.subject.Library;

/** One run of JMH. Rows that need the same trial share its result. */
public record Trial(Workload workload, Library library) {}
