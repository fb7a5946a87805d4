package io.tieredcache.impl.cdi;

import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.Decorator;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.Interceptor;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** What discovery has shown of the application. Containers discover on several threads. */
final class Application {
    final Map<Class<?>, List<MarkedMethod>> marked = new ConcurrentHashMap<>();

    /** The enabled beans among the marked classes. */
    final Map<Class<?>, Bean<?>> beans = new ConcurrentHashMap<>();

    /** Classes that have an enabled bean as a subclass, or that are disabled alternatives. */
    final Set<Class<?>> notMeantAsBeans = ConcurrentHashMap.newKeySet();

    /** Marked classes whose instances are the same for all callers. */
    final Set<Class<?>> applicationWide = ConcurrentHashMap.newKeySet();

    final Set<Class<?>> sessionBeans = ConcurrentHashMap.newKeySet();
    /** The beans that inject a cache, or all of them. */
    final Set<Class<?>> injectors = ConcurrentHashMap.newKeySet();

    final Advisers advisers = new Advisers();
    final Queue<Companion> companions = new ConcurrentLinkedQueue<>();
    final Queue<InjectionPoint> injectedCaches = new ConcurrentLinkedQueue<>();
    final Queue<Interceptor<?>> interceptors = new ConcurrentLinkedQueue<>();
    final Queue<Decorator<?>> decorators = new ConcurrentLinkedQueue<>();

    /** The interceptors that are enabled by priority, in their order. */
    volatile List<Class<?>> interceptorOrder = List.of();

    /** The classes that declare a cache or write to one. */
    List<Class<?>> users() {
        return Stream.<Class<?>>concat(
                        marked.keySet().stream(),
                        injectedCaches.stream().map(point -> point.getMember().getDeclaringClass()))
                .toList();
    }

    /** Returns a class that uses the caches, the same on each start; one of the library's if there is none. */
    Class<?> someUser() {
        return (beans.isEmpty() ? injectors : beans.keySet())
                .stream().min(Comparator.comparing(Class::getName)).orElse(CacheBeans.class);
    }
}
