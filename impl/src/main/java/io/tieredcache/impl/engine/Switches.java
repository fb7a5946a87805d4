package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheOptions;
import io.tieredcache.impl.config.CacheSettingsReader;
import io.tieredcache.impl.config.Option;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.redis.SwitchBoard;
import io.tieredcache.impl.redis.SwitchBoard.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Follows the settings that change at run time: in MicroProfile Config, and as switches that all nodes share. Each node
 * keeps every switch and hands Redis those that it lacks, so one outlasts a flush, and can be thrown while Redis is down.
 */
public final class Switches {
    /** Leaves room for a random part, which orders two settings that were made at once. */
    private static final long STEP = 1_000_000;

    private final Node node;
    private final @Nullable SwitchBoard board;
    private final Map<String, Position> positions = new HashMap<>();
    private final Map<Cache, CacheSettingsReader.Resolved> inForce = new HashMap<>();

    Switches(Node node) {
        this.node = node;
        this.board = node.redis == null ? null : new SwitchBoard(node.redis);
    }

    /** Takes an empty value to reset. Throws {@link IllegalArgumentException} for an option or value that can't be used. */
    public void set(Cache cache, String typedOption, String value) {
        String option = CacheSettingsReader.switchable(typedOption);
        exchange();
        synchronized (this) {
            // Another node's switch that has only just come in may depend on this option.
            apply(cache);
            Map<String, String> switches = of(cache);
            switches.put(option, value.strip());
            switches.values().removeIf(String::isEmpty);
            Problems problems = new Problems();
            CacheSettingsReader.Resolved resolved = cache.options.again(inForce(cache), switches, problems);
            if (!resolved.switched(option).equals(value.strip())) {
                throw new IllegalArgumentException(problems.report());
            }
            String name = cache.name() + " " + option;
            long last = positions.getOrDefault(name, new Position(0, "")).number();
            positions.put(
                    name,
                    new Position(
                            (last / STEP + 1) * STEP
                                    + ThreadLocalRandom.current().nextLong(STEP),
                            value.strip()));
            enforce(cache, resolved);
        }
        exchange();
    }

    void follow() {
        exchange();
        node.caches().forEach(this::apply);
    }

    synchronized void apply(Cache cache) {
        Problems problems = new Problems();
        enforce(cache, cache.options.again(inForce(cache), of(cache), problems));
        if (!problems.isEmpty()) {
            cache.warnOnce("keeps some of its settings, since " + problems.report(), "the new ones can't be used");
        }
    }

    void exchange() {
        Map<String, Position> shared = board == null ? null : board.read();
        if (board == null || shared == null) {
            return;
        }
        Map<String, Position> unshared;
        synchronized (this) {
            shared.forEach((name, theirs) ->
                    positions.merge(name, theirs, (own, other) -> own.number() > other.number() ? own : other));
            unshared = new HashMap<>(positions);
        }
        unshared.entrySet().removeAll(shared.entrySet());
        unshared.forEach(board::write);
    }

    private CacheSettingsReader.Resolved inForce(Cache cache) {
        return inForce.getOrDefault(cache, cache.options.first());
    }

    private void enforce(Cache cache, CacheSettingsReader.Resolved resolved) {
        inForce.put(cache, resolved);
        cache.reconfigure(resolved);
    }

    private Map<String, String> of(Cache cache) {
        Map<String, String> switches = new HashMap<>();
        for (Option<?> option : positions.isEmpty() ? List.<Option<?>>of() : CacheOptions.switchable()) {
            Position position = positions.get(cache.name() + " " + option.name());
            if (position != null && !position.value().isEmpty()) {
                switches.put(option.name(), position.value());
            }
        }
        return switches;
    }
}
