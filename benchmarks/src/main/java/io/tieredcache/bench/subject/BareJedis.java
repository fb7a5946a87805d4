package io.tieredcache.bench.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.bench.data.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;

/** The floor of a Redis hit: a pooled GET or MGET, and Jackson. */
final class BareJedis implements Subject {
    private final UnifiedJedis jedis;
    private final Json json;
    private final Database database;

    BareJedis(Settings settings) {
        jedis = settings.redis().jedis();
        json = new Json(settings.shape().type());
        database = settings.database();
    }

    @Override
    public LongFunction<Object> reader() {
        return id -> valueOf(id, jedis.get(key(id)));
    }

    @Override
    public Map<Long, ?> getAll(Set<Long> ids) {
        byte[][] keys = new byte[ids.size()][];
        int next = 0;
        for (long id : ids) {
            keys[next++] = key(id);
        }
        List<byte[]> replies = jedis.mget(keys);
        Map<Long, Object> values = new HashMap<>(2 * ids.size());
        next = 0;
        for (Long id : ids) {
            values.put(id, valueOf(id, replies.get(next++)));
        }
        return values;
    }

    @Override
    public void close() {
        jedis.close();
    }

    private Object valueOf(long id, byte @Nullable [] reply) {
        if (reply != null) {
            return json.decode(reply);
        }
        Object value = database.load(id);
        jedis.set(key(id), json.encode(value), SetParams.setParams().ex(Settings.TTL_SECONDS));
        return value;
    }

    private static byte[] key(long id) {
        return (CACHE + ":" + id).getBytes(UTF_8);
    }
}
