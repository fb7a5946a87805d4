package io.tieredcache.servers.suite.data;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheName;
import io.tieredcache.TieredCaches;
import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;

@Dependent
public class KeySourceIT {
    @Inject
    Listings listings;

    @Inject
    Loads loads;

    @Inject
    Prices prices;

    @Inject
    TieredCaches caches;

    @Inject
    @CacheName("listings")
    Listings.Keys keys;

    @InEachServer
    public void theBloomFilterRefusesAKeyUntilItsRowIsAdded() {
        eventually(() -> assertThat(caches.statistics("listings").filterBytes()).isPositive());
        String id = newKey();

        assertThat(listings.find(id)).isEmpty();
        assertThat(loads.of(id)).isZero();
        assertThat(listings.find("listed")).contains(1);

        listings.add(id);
        assertThat(listings.find(id)).contains(3);
    }

    @InEachServer
    public void theBloomFilterIsBuiltAgainAfterEachClear() {
        for (int clears = 0; clears < 2; clears++) {
            caches.clear("listings");
            eventually(() ->
                    assertThat(caches.statistics("listings").filterBytes()).isPositive());
        }
    }

    @InEachServer
    public void anImportedRowPassesARebuiltFilterAndIsAHitOncePreloaded() {
        String id = prices.create();
        assertThat(caches.rebuildFilter("listings")).isTrue();
        keys.preloadOnly(id);

        assertThat(caches.preload("listings")).isOne();

        assertThat(loads.of(id)).isOne();
        assertThat(listings.find(id)).contains(1);
        assertThat(loads.of(id)).isOne();
    }
}
