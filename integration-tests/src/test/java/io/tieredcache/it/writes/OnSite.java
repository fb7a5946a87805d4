package io.tieredcache.it.writes;

import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.provider.Arguments;

/** Tests that share a site with two nodes. Each uses rows of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnSite {
    Site site;
    Database database;
    Store a;
    Store b;

    /** Where the second party to a race runs; the first is on node A. */
    enum Rival {
        SAME_NODE,
        OTHER_NODE
    }

    static Stream<Arguments> writes() {
        return Stream.of(Kind.values())
                .flatMap(kind -> Stream.of(Write.values()).map(write -> Arguments.of(kind, write)));
    }

    static Stream<Arguments> races() {
        return writes().flatMap(pair ->
                Stream.of(Rival.values()).map(rival -> Arguments.of(pair.get()[0], pair.get()[1], rival)));
    }

    @BeforeAll
    void startSite() throws SQLException {
        site = new Site();
        database = site.database;
        a = site.start();
        b = site.start();
    }

    /** A clear that is heard late would empty a cache under the next test. */
    @AfterEach
    void awaitBroadcasts() {
        site.awaitBroadcasts();
    }

    @AfterAll
    void stopSite() {
        site.close();
    }

    Store nodeOf(Rival rival) {
        return rival == Rival.SAME_NODE ? a : b;
    }
}
