package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings.Consistency;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.Entries;
import io.tieredcache.impl.redis.KeyNames;
import io.tieredcache.impl.redis.Redis;

/** The parts of a cache that exist only with Redis. */
final class Remote {
    final Redis redis;
    final KeyNames names;
    final Entries entries;
    final ControlRecord record;
    final Control control;
    final Evictor evictor;

    Remote(Cache cache, Redis redis, String shape) {
        this.redis = redis;
        names = new KeyNames(redis, cache.name());
        entries = new Entries(redis, cache.settings, shape);
        record = new ControlRecord(redis, names, cache.name(), cache.settings.consistency() != Consistency.TTL);
        control = new Control(cache, redis, record);
        evictor = new Evictor(this);
    }
}
