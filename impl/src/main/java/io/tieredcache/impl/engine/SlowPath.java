package io.tieredcache.impl.engine;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * The way from a call that the local tier could not answer into a {@link Read}.
 *
 * <p>The JIT compiler would inline all of a read into the method that makes the hit, run out of room, and leave parts of the
 * hit as calls. It can't see through a method handle in an instance's field.
 */
final class SlowPath {
    private final MethodHandle read;

    SlowPath() {
        try {
            read = MethodHandles.lookup()
                    .findStatic(Read.class, "run", methodType(Object[].class, Cache.class, List.class, Source.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Throws whatever the source throws. */
    @SuppressWarnings("unchecked") // a method may throw any Throwable, and its callers get that unchanged
    <T extends Throwable> Object[] read(Cache cache, List<?> keys, Source source) throws T {
        try {
            return (Object[]) read.invokeExact(cache, keys, source);
        } catch (Throwable e) {
            throw (T) e;
        }
    }
}
