package io.tieredcache.servers.suite.calls;

import static io.tieredcache.servers.suite.Loads.newKey;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheCondition;
import io.tieredcache.TieredCached;
import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;

@Dependent
public class ConditionIT {
    @Inject
    Drafts drafts;

    @ApplicationScoped
    public static class NoDrafts implements CacheCondition {
        @Override
        public boolean cachesCall(Object[] arguments) {
            return !arguments[0].toString().startsWith("draft");
        }
    }

    @ApplicationScoped
    public static class Drafts {
        @Inject
        Loads loads;

        @TieredCached(condition = NoDrafts.class)
        public String find(String key) {
            return loads.next(key);
        }
    }

    @InEachServer
    public void theApplicationsConditionPicksTheCallsToCache() {
        String key = newKey();
        String draft = "draft" + key;

        assertThat(List.of(drafts.find(key), drafts.find(key))).containsOnly(key + "#1");
        assertThat(List.of(drafts.find(draft), drafts.find(draft))).containsExactly(draft + "#1", draft + "#2");
    }
}
