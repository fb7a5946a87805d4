package io.tieredcache.impl.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.leangen.geantyref.TypeToken;
import java.lang.reflect.Type;
import java.util.List;

/** The ways that a result reaches a later caller: from this node's snapshot, or through bytes from another node's. */
public final class Trips<T> {
    public final ValueModel here;
    public final ValueModel there;

    private Trips(Type type, ClassLoader loader) {
        here = ValueModel.of(type, loader);
        there = ValueModel.of(type, loader);
    }

    public static <T> Trips<T> of(Class<T> type) {
        return of(type, Trips.class.getClassLoader());
    }

    public static <T> Trips<T> of(Class<T> type, ClassLoader loader) {
        return new Trips<>(type, loader);
    }

    public static <T> Trips<T> of(TypeToken<T> type) {
        return new Trips<>(type.getType(), Trips.class.getClassLoader());
    }

    /** A local hit and a remote one. */
    @SuppressWarnings("unchecked")
    public List<T> hits(T result) {
        Snapshot local = here.snapshot(result);
        Snapshot remote = decode(here.encode(local, Integer.MAX_VALUE));
        return List.of((T) hit(here, local), (T) hit(there, remote));
    }

    public static Object hit(ValueModel model, Snapshot snapshot) {
        return snapshot.immutable() ? snapshot.value() : model.copy(snapshot.value());
    }

    public byte[] bytes(T result) {
        return here.encode(here.snapshot(result), Integer.MAX_VALUE);
    }

    public String json(T result) {
        return new String(bytes(result), UTF_8);
    }

    public Snapshot decode(String json) {
        return decode(json.getBytes(UTF_8));
    }

    /** Decodes from the middle of a larger array, as the engine does. */
    public Snapshot decode(byte[] bytes) {
        byte[] framed = new byte[bytes.length + 7];
        System.arraycopy(bytes, 0, framed, 3, bytes.length);
        return there.decode(framed, 3, bytes.length);
    }
}
