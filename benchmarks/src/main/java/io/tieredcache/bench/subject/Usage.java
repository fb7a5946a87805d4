package io.tieredcache.bench.subject;

/** How the application asks for a value. */
public enum Usage {
    PLAIN,
    THREE_ARGUMENTS,
    RECORD_KEY,
    PROGRAMMATIC,
    ASYNC,
    HOT_KEY,
    DUAL_KEY,
    VERSION,
    BLOOM,
    TAGS,
    KEY_SCOPE,
    TRANSACTION
}
