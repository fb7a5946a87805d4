package io.tieredcache.it.history;

import io.tieredcache.fixtures.RedisServer;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Something that goes wrong. Its action returns once Redis and the network are whole again. */
record Fault(String name, Excuse excuse, Consumer<Turn> action) {

    /** What the promises forgive while a fault lasts; each includes those before it, for the nodes that it hits. */
    enum Excuse {
        /** All bounds hold throughout. */
        NONE,
        /** Redis may refuse any node's evictions. */
        REFUSALS,
        /** The victim can't reach Redis. */
        ISOLATION,
        /** No node can count on reaching Redis. */
        OUTAGE,
        /** A primary that has been replaced may still acknowledge evictions. */
        TWO_PRIMARIES
    }

    /** One injection, with the node to hit if the fault hits one. */
    record Turn(int victim, Random random, RunClock clock) {
        /** Outlasts a node's Redis timeout. */
        void linger() {
            clock.sleep(Member.REDIS_TIMEOUT_MILLIS + 200 + random.nextInt(800));
        }

        /** Outlasts the time in which a node must find out that it missed a message. */
        void lingerPastNotice() {
            clock.sleep(Promises.NOTICE + 300 + random.nextInt(300));
        }

        <T> T anyOf(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        void pause(RedisServer server, Runnable meanwhile) {
            server.pause();
            try {
                meanwhile.run();
            } finally {
                server.resume();
            }
        }
    }
}
