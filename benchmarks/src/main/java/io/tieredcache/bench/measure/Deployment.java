package io.tieredcache.bench.measure;

import io.tieredcache.TieredCached;
import io.tieredcache.bench.subject.BareCached;
import io.tieredcache.bench.subject.BareInterceptor;
import io.tieredcache.bench.subject.Library;
import io.tieredcache.bench.subject.Ours;
import io.tieredcache.bench.subject.SpringCache;
import io.tieredcache.fixtures.CdiNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** Times a cold JVM from the container's start until each of 1,000 cached methods has been called once. */
@SuppressWarnings("NullAway.Init")
public class Deployment extends Stage {
    private GeneratedBeans beans;
    private final List<Object> instances = new ArrayList<>();
    private AutoCloseable container = () -> {};

    @Override
    void prepare() throws IOException, ClassNotFoundException {
        beans = new GeneratedBeans(
                switch (library) {
                    case OURS -> TieredCached.class.getName() + "(name = \"%s\")";
                    case SPRING -> "org.springframework.cache.annotation.Cacheable(\"%s\")";
                    case FLOOR -> BareCached.class.getName();
                    default -> throw new UnsupportedOperationException(library.title() + " is not deployed here");
                });
    }

    @Benchmark
    public void deploy() throws ReflectiveOperationException {
        Thread.currentThread().setContextClassLoader(beans.loader());
        long start = System.nanoTime();
        Class<?>[] classes = beans.classes().toArray(Class<?>[]::new);
        if (library == Library.SPRING) {
            AnnotationConfigApplicationContext context = SpringCache.overCaffeine(classes);
            container = context;
            beans.classes().forEach(type -> instances.add(context.getBean(type)));
        } else {
            CdiNode node = (library == Library.OURS
                            ? Ours.node(redis, classes)
                            : CdiNode.with(classes).weld(weld -> weld.addBeanClass(BareInterceptor.class)))
                    .start();
            container = node;
            beans.classes().forEach(type -> instances.add(node.bean(type)));
        }
        beans.callAll(instances, database);
        Figures.report(Figure.DEPLOYMENT, (System.nanoTime() - start) / 1e6);
    }

    @Override
    void verify() throws Exception {
        try {
            beans.callAll(instances, database);
            check(loads() == GeneratedBeans.METHODS, loads() + " loads in two calls of each method");
        } finally {
            container.close();
            beans.close();
        }
    }
}
