package io.tieredcache.demo.bench;

import java.util.function.ToDoubleFunction;

/** One stretch of traffic, from both sides. */
record Run(Wrk.Result clients, Usage servers) {

    double perRequest(ToDoubleFunction<Usage> figure) {
        return figure.applyAsDouble(servers) / clients.requests();
    }

    /** The share of the caches' reads that needed no load. */
    double hitRate() {
        return 1 - (double) servers.tiers().database() / servers.tiers().reads();
    }
}
