package io.tieredcache.impl.redis;

/**
 * Who gave a reply, and when.
 *
 * @param stamp its {@linkplain Identity#stamp stamp}
 * @param now the time on its primary's {@linkplain ServerClock clock}, in milliseconds
 */
record Server(long stamp, long now) {}
