package io.tieredcache;

/**
 * An option's value in force on one node.
 *
 * @param value as it was written; empty where the option is not set
 * @param source the switch, property or annotation that it comes from, or {@code built-in}
 */
public record Setting(String value, String source) {}
