package io.tieredcache.servers.suite.calls;

import static io.tieredcache.servers.suite.Loads.newKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.constraints.Positive;
import java.util.List;

@Dependent
public class ValidationIT {
    @Inject
    Pages bean;

    @Inject
    GuardedEjb ejb;

    @ApplicationScoped
    public static class Pages {
        @Inject
        Loads loads;

        @TieredCached
        public String page(@CacheKey String key, @Positive int size) {
            return loads.next(key);
        }
    }

    @InEachServer
    public void aHitOnABeanIsValidated() {
        String key = newKey();
        assertThat(List.of(bean.page(key, 1), bean.page(key, 2))).containsOnly(key + "#1");

        assertThatThrownBy(() -> bean.page(key, -1)).isInstanceOf(ConstraintViolationException.class);
    }

    @InEachServer
    public void aHitOnAnEjbIsValidated() {
        String key = newKey();
        assertThat(List.of(ejb.page(key, 1), ejb.page(key, 2))).containsOnly(key + "#1");

        assertThatThrownBy(() -> ejb.page(key, -1)).hasRootCauseInstanceOf(ConstraintViolationException.class);
    }
}
