package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.KeySource;
import io.tieredcache.impl.engine.KeyScan;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
import io.tieredcache.impl.types.Classes;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cache's {@link KeySource}, for its Bloom filter and for preloading. */
record KeyLister(Target target, KeySource<Object> source, StandIn standIn) implements KeyScan {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final int BATCH = 500;
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(5);

    @Override
    public List<@Nullable String> run(Consumer<String> sink) {
        try {
            List<@Nullable String> scopes = standIn.inRequest(() -> {
                List<@Nullable String> listed = new ArrayList<>(target.scope() == null ? List.of() : source.scopes());
                if (listed.isEmpty()) {
                    listed.add(target.currentScope());
                }
                return listed;
            });
            for (String scope : scopes) {
                standIn.inScope(target.cache().name(), scope, () -> {
                    Target pinned = target.pinned();
                    source.forEachKey(key -> list(pinned, key, sink));
                    return null;
                });
            }
            return scopes;
        } catch (Exception e) {
            throw Classes.unchecked(e);
        }
    }

    long preload(List<CachedMethod> methods) {
        CachedMethod method = methods.stream()
                .filter(one -> one.repeater() != null
                        && one.rule().isAllArguments()
                        && (one.batch() < 0 || one.rule().types().size() == 1))
                .max(Comparator.comparingInt(CachedMethod::batch))
                .orElseThrow(() ->
                        new IllegalArgumentException("Cache " + target.cache().name()
                                + " has no method whose parameters are just its key, to preload through"));
        // Collected first, so that no load runs inside the source's cursor or transaction.
        List<@Nullable Object> keys = new ArrayList<>();
        source.forEachKeyToPreload(keys::add);
        int size = method.batch() < 0 ? 1 : BATCH;
        long reportedAt = System.nanoTime();
        LOG.log(Level.INFO, "Cache {0} is preloading {1} keys.", target.cache().name(), keys.size());
        for (int from = 0; from < keys.size(); from += size) {
            List<@Nullable Object> some = new ArrayList<>(keys.subList(from, Math.min(keys.size(), from + size)));
            load(method, method.batch() < 0 ? partsOf(some.get(0)) : method.withKeys(new Object[1], some));
            if (System.nanoTime() - reportedAt > PROGRESS_EVERY.toNanos() || from + size >= keys.size()) {
                reportedAt = System.nanoTime();
                LOG.log(
                        Level.INFO,
                        "Cache {0} has preloaded {1} of {2} keys.",
                        target.cache().name(),
                        from + some.size(),
                        keys.size());
            }
        }
        return keys.size();
    }

    private void list(Target pinned, @Nullable Object key, Consumer<String> sink) {
        KeyFormat keys = target.cache().keys();
        try {
            sink.accept(keys.text(pinned.scoped(keys.keyOf(partsOf(key)))));
        } catch (UnusableKeyException e) {
            // A call with a key that is too large goes to the method without asking the filter.
            if (!e.tooLarge()) {
                throw e;
            }
        }
    }

    private static void load(CachedMethod method, @Nullable Object[] arguments) {
        try {
            Object result = requireNonNull(method.repeater()).call(arguments);
            if (method.shape().staged()) {
                Stages.follow(result).join();
            }
        } catch (Exception e) {
            throw Classes.unchecked(e);
        }
    }

    private @Nullable Object[] partsOf(@Nullable Object key) {
        return target.cache().keys().parts().size() == 1
                ? new @Nullable Object[] {key}
                : (Object[]) requireNonNull(key);
    }
}
