package io.tieredcache.it.writes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A release with a new {@code version} beside one without. */
class VersionOptionIT extends OnSite {
    private Store next;

    @BeforeAll
    void startNextRelease() {
        next = site.start(
                node -> node.set("tieredcache.default.version", "2").set("tieredcache.default.local-enabled", false));
    }

    @ParameterizedTest
    @EnumSource
    void aNewVersionAbandonsTheOldEntriesAndNeitherOverwritesTheOther(Kind kind) {
        int id = site.cachedRow(kind, 1, site.witness);
        database.write(id, 2);

        for (int turn = 0; turn < 20; turn++) {
            assertThat(next.find(kind, id)).isEqualTo(2);
            assertThat(site.witness.find(kind, id)).isEqualTo(1);
        }

        assertThat(database.loads(id)).isEqualTo(2);
    }

    @Test
    void aNewVersionDoesNotFallBackOnTheOldBackup() {
        int id = site.cachedRow(Kind.COPIED, 1, a);
        database.write(id, 2);
        site.expire(Kind.COPIED, id);

        assertThat(next.find(Kind.COPIED, id)).isEqualTo(2);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void theNewReleasesWriteReachesTheOldOne(Kind kind, Write write) {
        int id = site.cachedRow(kind, 1, a, next);

        write.run(next, kind, id, () -> database.write(id, 2));

        site.assertEverywhere(kind, id, 2, write, next, a);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void theOldReleasesWriteReachesTheNewOne(Kind kind, Write write) {
        int id = site.cachedRow(kind, 1, a, next);

        write.run(a, kind, id, () -> database.write(id, 2));

        site.assertEverywhere(kind, id, 2, write, a, next);
    }
}
