package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** A method's name and erased parameter types. */
record Signature(String name, List<Class<?>> parameters) {

    static Signature of(Method method) {
        return new Signature(method.getName(), List.of(method.getParameterTypes()));
    }

    /** As a subclass sees it, so that a generic method and its override are equal. */
    static Signature in(Class<?> subclass, Method method) {
        return new Signature(
                method.getName(),
                Arrays.stream(Types.parameters(method, subclass))
                        .<Class<?>>map(GenericTypeReflector::erase)
                        .toList());
    }
}
