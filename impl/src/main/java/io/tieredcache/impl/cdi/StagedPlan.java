package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.CacheCondition;
import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Source;
import io.tieredcache.impl.key.UnusableKeyException;
import jakarta.interceptor.InvocationContext;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A cached method that returns a stage. A call that Caffeine can't answer returns at once and goes on in the background,
 * where the method is called anew. Where that can't be done, the caller's own thread goes as far as the method.
 */
final class StagedPlan implements Plan {
    private final CachedMethod method;
    private final Background background;

    @SuppressWarnings("ThreadLocalUsage") // one per method; its values are unset
    private final ThreadLocal<@Nullable Pass> passes = new ThreadLocal<>();

    /** Also set, for good, once a call made anew did not come back here: each further try could cost a caller its result. */
    private volatile boolean needsCallersThread;

    /** Lets the call that is made anew through to the method, and keeps what the method itself gave. */
    private static final class Pass {
        @Nullable
        CompletableFuture<@Nullable Object> result;

        final @Nullable Object[] arguments;

        Pass(@Nullable Object[] arguments) {
            this.arguments = arguments;
        }
    }

    /** An interceptor further out answered or refused the new call, or moved it to yet another thread. */
    private static final class AstrayException extends CancellationException {
        private static final long serialVersionUID = 1L;
        private final transient @Nullable Object stage;

        AstrayException(@Nullable Object stage) {
            this.stage = stage;
        }
    }

    StagedPlan(CachedMethod method, Background background, boolean needsCallersThread) {
        this.needsCallersThread = needsCallersThread;
        this.method = method;
        this.background = background;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the interceptor chain hands the stage to the caller
    public @Nullable Object invoke(InvocationContext call) throws Exception {
        Pass pass = passes.get();
        if (pass != null) {
            return letThrough(call, pass);
        }
        Object[] arguments = call.getParameters();
        Target target = method.target().pinned();
        if (method.batch() >= 0) {
            Batch batch = BatchPlan.open(method, target, arguments);
            return batch == null ? call.proceed() : read(call, arguments.clone(), batch, target);
        }
        CacheCondition condition = method.condition();
        if (condition != null && !condition.cachesCall(arguments)) {
            return call.proceed();
        }
        Object key;
        try {
            key = target.scoped(method.rule().key(method.cache().keys(), arguments, null));
        } catch (UnusableKeyException e) {
            method.cache().unusable(e);
            return call.proceed();
        }
        Object value = method.cache().hit(key);
        if (value != null) {
            return CompletableFuture.completedFuture(method.shape().wrap(value));
        }
        Object[] copies = copiesFor(target, arguments);
        return new Staged(call, copies != null ? copies : arguments, null, target, copies != null).read(List.of(key));
    }

    private CompletableFuture<@Nullable Object> read(
            InvocationContext call, @Nullable Object[] arguments, Batch batch, Target target) {
        List<Object> missing = batch.missingKeys();
        if (missing.isEmpty()) {
            return CompletableFuture.completedFuture(batch.result(null));
        }
        Object[] copies = copiesFor(target, arguments);
        if (copies != null) {
            batch.loadWith((Iterable<?>) requireNonNull(copies[method.batch()]));
        }
        return new Staged(call, copies != null ? copies : arguments, batch, target, copies != null).read(missing);
    }

    private @Nullable Object letThrough(InvocationContext call, Pass pass) throws Exception {
        passes.set(null);
        try {
            // An interceptor that rewrites arguments has now done so twice, and the key stands for the first time.
            call.setParameters(pass.arguments.clone());
            Object stage = call.proceed();
            pass.result = Stages.follow(stage);
            return stage;
        } catch (Exception e) {
            pass.result = CompletableFuture.failedFuture(e);
            throw e;
        } finally {
            passes.set(pass);
        }
    }

    /** Null where the method has to be called on this thread. */
    private @Nullable Object @Nullable [] copiesFor(Target pinned, @Nullable Object[] arguments) {
        Repeater repeater = method.repeater();
        Cache cache = method.cache();
        if (repeater == null
                || needsCallersThread
                || method.reach() == CachedMethod.Reach.NONE
                || cache.isRefreshing()
                || cache.hasCallerWritten()) {
            return null;
        }
        if (pinned.scope() != null && !method.standIn().entersScopes()) {
            cache.warnOnce(
                    "makes callers of its asynchronous methods wait for Redis", "the KeyScope does not override runIn");
            return null;
        }
        return repeater.copy(arguments);
    }

    private final class Staged extends Invocation implements Source.Async {
        private final @Nullable String scope;
        private final Object instance;
        private final boolean handedOff;

        Staged(
                InvocationContext call,
                @Nullable Object[] arguments,
                @Nullable Batch batch,
                Target pinned,
                boolean handedOff) {
            super(StagedPlan.this.method, call, arguments, batch);
            this.scope = pinned.currentScope();
            this.instance = call.getTarget();
            this.handedOff = handedOff;
        }

        CompletableFuture<@Nullable Object> read(List<Object> keys) {
            CompletableFuture<@Nullable Object> answer = new CompletableFuture<>();
            var unused = method.cache()
                    .readAsync(keys, this, background.forThisCaller(), !handedOff)
                    .whenComplete((results, failure) -> Stages.relay(answer(results, failure), answer));
            return answer;
        }

        @Override
        public Object[] load(int[] positions) throws Exception {
            return Source.Async.super.load(positions);
        }

        @Override
        public CompletableFuture<Object[]> start(int[] positions) throws Exception {
            return (handedOff ? callAnew(positions) : Stages.follow(proceed(positions)))
                    .thenApply(result -> valuesOf(result, positions));
        }

        @Override
        @Nullable
        String scope() {
            return scope;
        }

        private CompletableFuture<@Nullable Object> callAnew(int[] positions) throws Exception {
            Object[] used = argumentsFor(positions);
            Pass pass = new Pass(used.clone());
            Object stage;
            try {
                stage = asCaller(() -> {
                    passes.set(pass);
                    try {
                        return callFromOutside(used);
                    } finally {
                        passes.set(null);
                    }
                });
            } catch (Exception e) {
                throw pass.result == null ? wentAstray(CompletableFuture.failedFuture(e)) : e;
            }
            if (pass.result == null) {
                throw wentAstray(stage);
            }
            return pass.result;
        }

        private AstrayException wentAstray(@Nullable Object stage) {
            needsCallersThread = true;
            method.cache()
                    .warnOnce(
                            "makes callers of " + call.getMethod().getName() + " wait for Redis from now on",
                            "an interceptor or the KeyScope stopped its call in the background");
            return new AstrayException(stage);
        }

        private @Nullable Object callFromOutside(@Nullable Object[] used) throws Exception {
            Repeater repeater = requireNonNull(method.repeater());
            return method.reach() == CachedMethod.Reach.REFERENCE
                    ? repeater.call(used)
                    : repeater.callOn(instance, used);
        }

        private CompletableFuture<@Nullable Object> answer(Object @Nullable [] results, @Nullable Throwable failure) {
            try {
                if (failure instanceof AstrayException astray) {
                    // Of a batch it had only some keys. The whole can be asked for now that this read holds none.
                    return Stages.follow(batch == null ? astray.stage : asCaller(() -> callFromOutside(arguments)));
                }
                if (results == null) {
                    return CompletableFuture.failedFuture(requireNonNull(failure));
                }
                if (batch == null) {
                    return results[0] == Absent.REFUSED
                            ? refused(arguments)
                            : CompletableFuture.completedFuture(method.shape().wrap(results[0]));
                }
                int[] refused = batch.take(results);
                return refused.length == 0
                        ? CompletableFuture.completedFuture(batch.result(null))
                        : refused(argumentsFor(refused)).thenApply(batch::result);
            } catch (Exception | Error e) {
                return CompletableFuture.failedFuture(e);
            }
        }

        private CompletableFuture<@Nullable Object> refused(@Nullable Object[] used) throws Exception {
            return Stages.follow(
                    handedOff ? asCaller(() -> method.refused(instance, used)) : method.refused(instance, used));
        }

        private @Nullable Object asCaller(Callable<@Nullable Object> task) throws Exception {
            return method.standIn().inScope(method.cache().name(), scope, task);
        }
    }
}
