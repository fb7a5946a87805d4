package io.tieredcache.servers.suite.calls;

import static io.tieredcache.servers.suite.Loads.newKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.Waiting;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

@Dependent
public class AsynchronousIT {
    @Inject
    Later bean;

    @Inject
    AsynchronousEjb ejb;

    @ApplicationScoped
    public static class Later {
        @Inject
        Loads loads;

        @Resource
        ManagedExecutorService executor;

        @TieredCached(name = "later")
        public CompletionStage<String> failOnce(String key) {
            return executor.supplyAsync(() -> loads.nextUnlessFirst(key));
        }

        @TieredEvict(name = "later")
        public CompletionStage<Void> forget(String key) {
            return executor.runAsync(() -> {});
        }

        @org.eclipse.microprofile.faulttolerance.Asynchronous
        @TieredCached
        public CompletionStage<String> onAnotherThread(String key) {
            return CompletableFuture.completedFuture(loads.next(key));
        }
    }

    @InEachServer
    public void aStagesValueIsCachedAndEvictedButItsFailureIsNot() throws Exception {
        String key = newKey();

        assertThatThrownBy(() -> value(bean.failOnce(key))).hasRootCauseMessage(key + "#1");
        assertThat(List.of(value(bean.failOnce(key)), value(bean.failOnce(key))))
                .containsOnly(key + "#2");
        value(bean.forget(key));
        assertThat(value(bean.failOnce(key))).isEqualTo(key + "#3");
    }

    @InEachServer(caller = "clerk")
    public void anEjbsStageIsLoadedOnceAsItsCaller() throws Exception {
        String key = newKey();

        assertThat(List.of(value(ejb.find(key)), value(ejb.find(key)))).containsOnly(key + "#1 for clerk");
    }

    @InEachServer
    public void aMethodThatFaultToleranceMakesAsynchronousIsLoadedOnce() throws Exception {
        String key = newKey();

        assertThat(List.of(value(bean.onAnotherThread(key)), value(bean.onAnotherThread(key))))
                .containsOnly(key + "#1");
    }

    private static <T> T value(CompletionStage<T> stage) throws Exception {
        return stage.toCompletableFuture().get(Waiting.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }
}
