package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.BaseStream;

/** The types that stand for behaviour or a live resource, and so have no copy. */
final class Refusals {
    private Refusals() {}

    static void check(Class<?> type) {
        if (type.isEnum()) {
            return;
        }
        if (isAny(type, List.of(BaseStream.class, Iterator.class, Enumeration.class))) {
            throw refuse(type, "can be read only once; collect it into a List");
        }
        if (isAny(type, List.of(Future.class, CompletionStage.class, Flow.Publisher.class))
                || type.getName().startsWith("io.smallrye.mutiny.")
                || type.getName().startsWith("org.reactivestreams.")) {
            throw refuse(
                    type,
                    "is work in progress; cache a method that returns the finished result, or a CompletionStage of it");
        }
        if (isAny(type, List.of(AutoCloseable.class, Thread.class))
                || (type.getName().startsWith("jakarta.") && Classes.isAbstract(type))) {
            throw refuse(type, "is a live resource or the container's own; cache the data that it is made from");
        }
        if (type.isAnnotationPresent(FunctionalInterface.class) || type.isHidden()) {
            throw refuse(type, "is a function; cache what it computes");
        }
    }

    private static boolean isAny(Class<?> type, List<Class<?>> supertypes) {
        return supertypes.stream().anyMatch(supertype -> supertype.isAssignableFrom(type));
    }

    private static UnsupportedTypeException refuse(Class<?> type, String reason) {
        return new UnsupportedTypeException(type.getName() + " " + reason);
    }
}
