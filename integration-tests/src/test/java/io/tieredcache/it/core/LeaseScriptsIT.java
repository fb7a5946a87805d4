package io.tieredcache.it.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.fixtures.RedisServer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What callers can't bring about at will: a script that is sent twice, and certain calls that share one. */
@TestInstance(PER_CLASS)
class LeaseScriptsIT {
    private static final String SHAPE = "a".repeat(16);
    private static final List<Object> HELD_BY_ANOTHER = Arrays.asList(null, 0L, null, -1L);

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    private record Call(String entry, List<String> arguments) {}

    @Test
    void aRequestForALeaseThatIsSentAgainAfterAnEvictionGetsAnotherToken() throws IOException {
        Object first = run("acquire", asks("resent", 'b'));
        assertThat(run("acquire", asks("resent", 'b')))
                .isInstanceOf(String.class)
                .isEqualTo(first);

        redis.admin().del("resent_lease");

        assertThat(run("acquire", asks("resent", 'b')))
                .isInstanceOf(String.class)
                .isNotEqualTo(first);
    }

    @Test
    void ofTwoRequestsForOneLeaseInOneScriptTheFirstGetsIt() throws IOException {
        List<?> replies = (List<?>) run("acquire", asks("wanted", 'b'), asks("other", 'c'), asks("wanted", 'd'));

        assertThat(redis.admin().get("wanted_lease")).isEqualTo(replies.get(0) + "b".repeat(16));
        assertThat(redis.admin().get("other_lease")).isEqualTo(replies.get(1) + "c".repeat(16));
        assertThat(replies.get(2)).isEqualTo(HELD_BY_ANOTHER);
    }

    @Test
    void eachStoreInOneScriptIsJudgedByItsOwnLease() throws IOException {
        List<?> tokens = (List<?>) run("acquire", asks("evicted", 'b'), asks("twice", 'c'));
        redis.admin().del("evicted_lease");

        Object replies = run(
                "store",
                stores("evicted", tokens.get(0), '1'),
                stores("twice", tokens.get(1), '2'),
                stores("twice", tokens.get(1), '3'));

        assertThat(replies).isEqualTo(List.of(0L, 1L, 0L));
        assertThat(redis.admin().exists("evicted")).isFalse();
        assertThat(redis.admin().get("twice")).endsWith("222");
    }

    @Test
    void aLeaseThatRedisHasNoMemoryForDoesNotFailAHitInTheSameScript() throws IOException {
        run("store", stores("present", run("acquire", asks("present", 'b')), '1'));
        redis.admin().configSet("maxmemory", "1");
        try {
            List<?> replies = (List<?>) run("acquire", asks("absent", 'c'), asks("present", 'd'));

            assertThat(String.valueOf(replies.get(0))).contains("OOM");
            assertThat(((List<?>) replies.get(1)).get(0))
                    .isEqualTo(redis.admin().get("present"));
        } finally {
            redis.admin().configSet("maxmemory", "0");
        }
    }

    private static Call asks(String entry, char caller) {
        return new Call(entry, List.of(SHAPE, String.valueOf(caller).repeat(16), "60000", "", "0"));
    }

    private static Call stores(String entry, Object token, char content) {
        String envelope = "000000110:" + SHAPE + ":" + String.valueOf(content).repeat(53);
        return new Call(entry, List.of((String) token, envelope, "60000", "0"));
    }

    private Object run(String name, Call... calls) throws IOException {
        StringBuilder script = new StringBuilder();
        for (String part : List.of("common", "calls", "envelopes", name)) {
            try (InputStream in = getClass().getResourceAsStream("/io/tieredcache/impl/redis/" + part + ".lua")) {
                script.append(new String(in.readAllBytes(), UTF_8).replace("#!lua", ""));
            }
        }
        List<String> keys = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        for (Call call : calls) {
            keys.addAll(List.of(call.entry(), call.entry() + "_lease"));
            arguments.addAll(call.arguments());
        }
        arguments.add(Integer.toString(calls.length));
        return redis.admin().eval(script.toString(), keys, arguments);
    }
}
