package io.tieredcache.impl.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.enterprise.concurrent.ContextService;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Hashtable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javax.naming.Context;
import javax.naming.spi.InitialContextFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A server refuses a caller's context only for moments of an application's start and stop, so one is stood in for. */
class BackgroundTest {
    private static final Duration LONGEST = Duration.ofSeconds(20);

    private final Background background = new Background(getClass().getClassLoader());
    private final CompletableFuture<String> ran = new CompletableFuture<>();

    public static class StoppingServer implements InitialContextFactory {
        @Override
        public Context getInitialContext(Hashtable<?, ?> environment) {
            Executor refusing = task -> {
                throw new IllegalStateException("The application has stopped");
            };
            return answering(Context.class, answering(ContextService.class, refusing));
        }

        private static <T> T answering(Class<T> type, Object answer) {
            return type.cast(Proxy.newProxyInstance(
                    StoppingServer.class.getClassLoader(),
                    new Class<?>[] {type},
                    (proxy, method, arguments) -> answer));
        }
    }

    @BeforeEach
    void standIn() {
        System.setProperty(Context.INITIAL_CONTEXT_FACTORY, StoppingServer.class.getName());
    }

    @AfterEach
    void stop() {
        System.clearProperty(Context.INITIAL_CONTEXT_FACTORY);
        background.close();
    }

    @Test
    void aRefreshNeverRunsWithoutItsCallersContext() {
        background.run(() -> ran.complete("the refresh"), () -> ran.complete("its end"));

        assertThat(ran).succeedsWithin(LONGEST).isEqualTo("its end");
    }

    @Test
    void aTaskThatSomebodyWaitsForRunsAllTheSame() {
        background.forThisCaller().execute(() -> ran.complete("the eviction"));

        assertThat(ran).succeedsWithin(LONGEST).isEqualTo("the eviction");
    }
}
