package io.tieredcache.it.shapes;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Narayana;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Transactional;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A load in the background passes the standard and the skippable interceptors a second time. */
@TestInstance(PER_CLASS)
class InterceptedStageIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final ThreadLocal<Boolean> SIGNED_IN = ThreadLocal.withInitial(() -> false);

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode node = site.start(site.node(Quotes.class, Outer.class)
            .set("tieredcache.skippable", Outer.class.getName())
            .weld(Narayana::install));
    private final Quotes quotes = node.bean(Quotes.class);

    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    @interface Wrapped {}

    /** Stands for the annotation of EJB, Concurrency or Fault Tolerance, whose interceptor has moved the call. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Asynchronous {}

    @Wrapped
    @Interceptor
    @Priority(Interceptor.Priority.APPLICATION)
    static class Outer {
        @AroundInvoke
        @SuppressWarnings("FutureReturnValueIgnored") // the caller gets it
        Object around(InvocationContext call) throws Exception {
            if (call.getMethod().getName().equals("rewritten")) {
                call.setParameters(new Object[] {call.getParameters()[0] + "-in"});
                return ((CompletableFuture<?>) call.proceed()).thenApply(value -> value + "-out");
            }
            if (SIGNED_IN.get()) {
                return call.proceed();
            }
            if (call.getMethod().getName().equals("guarded")) {
                throw new SecurityException("Not signed in");
            }
            return completedFuture("anonymous");
        }
    }

    @ApplicationScoped
    public static class Quotes {
        @Inject
        Rows rows;

        @Wrapped
        @TieredCached
        public CompletableFuture<String> rewritten(String id) {
            return completedFuture(id);
        }

        @Wrapped
        @TieredCached
        public CompletableFuture<String> personal(String id) {
            return completedFuture(rows.read(id));
        }

        @Wrapped
        @TieredCached
        public CompletableFuture<String> guarded(String id) {
            return completedFuture(rows.read(id));
        }

        @Transactional
        @TieredCached(name = "committed")
        public CompletableFuture<String> transactional(String id) {
            return completedFuture(rows.read(id) + " " + (Narayana.registry().getTransactionKey() != null));
        }

        @Asynchronous
        @TieredCached
        public CompletableFuture<String> thread() {
            return completedFuture(Thread.currentThread().getName());
        }
    }

    @AfterEach
    void signOut() {
        SIGNED_IN.remove();
    }

    @Test
    void anInterceptorOfTheApplicationSeesEachCallOnceAndOnItsCallersThread() {
        try (CdiNode byDefault = site.start(site.node(Quotes.class, Outer.class))) {
            SIGNED_IN.set(true);

            assertThat(byDefault.bean(Quotes.class).personal(rows.add("mine")))
                    .succeedsWithin(PATIENCE)
                    .isEqualTo("mine");
            assertThat(byDefault.bean(Quotes.class).guarded(rows.add("secret")))
                    .succeedsWithin(PATIENCE)
                    .isEqualTo("secret");
        }
    }

    @Test
    void whatAnInterceptorDoesToArgumentsAndResultIsDoneOnce() {
        assertThat(quotes.rewritten("id")).succeedsWithin(PATIENCE).isEqualTo("id-in-out");
        assertThat(quotes.rewritten("id")).isCompletedWithValue("id-in-out");
    }

    @Test
    void whatAnInterceptorAnswersInTheBackgroundIsNotCachedAndLaterLoadsStayWithTheCaller() {
        String id = rows.add("v");
        SIGNED_IN.set(true);

        assertThat(quotes.personal(id)).succeedsWithin(PATIENCE).isEqualTo("anonymous");

        assertThat(quotes.personal(id)).isCompletedWithValue("v");
        assertThat(rows.loads(id)).isOne();
    }

    @Test
    void anInterceptorThatRefusesInTheBackgroundDoesSoOnlyOnce() {
        String id = rows.add("v");
        SIGNED_IN.set(true);

        try (Log log = Log.capture()) {
            assertThat(quotes.guarded(id))
                    .failsWithin(PATIENCE)
                    .withThrowableOfType(ExecutionException.class)
                    .withCauseInstanceOf(SecurityException.class);
            assertThat(log.warnings("makes callers of guarded wait")).hasSize(1);
        }

        assertThat(quotes.guarded(id)).isCompletedWithValue("v");
    }

    @Test
    void aTransactionalMethodGetsATransactionOfItsOwn() {
        String id = rows.add("v");

        assertThat(quotes.transactional(id)).succeedsWithin(PATIENCE).isEqualTo("v true");

        assertThat(site.copies("committed", id)).hasSize(1);
    }

    @Test
    void aCallThatIsInTheBackgroundAlreadyStaysOnItsThread() {
        assertThat(quotes.thread()).isCompletedWithValue(Thread.currentThread().getName());
    }
}
