package io.tieredcache.it.history;

import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.it.history.Subject.Trait;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.configurator.AnnotatedMethodConfigurator;
import java.lang.annotation.Annotation;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;

/** Gives the methods of {@link Rows} each subject's cache name, and takes away the annotations that it does without. */
public class Tailor implements Extension {

    <T extends Rows> void fit(@Observes ProcessAnnotatedType<T> event) {
        Subject subject = Subject.of(event.getAnnotatedType().getJavaClass());
        event.configureAnnotatedType().methods().forEach(method -> fit(method, subject));
    }

    private static void fit(AnnotatedMethodConfigurator<?> method, Subject subject) {
        List<Annotation> written = List.copyOf(method.getAnnotated().getAnnotations());
        method.removeAll();
        for (Annotation annotation : written) {
            if ((!(annotation instanceof HotKey) || subject.has(Trait.SHARDS))
                    && (!(annotation instanceof DualKey) || subject.has(Trait.BACKUP))) {
                method.add(with(annotation, subject.members()));
            }
        }
    }

    private static Annotation with(Annotation original, Map<String, Object> members) {
        Class<?> type = original.annotationType();
        return (Annotation) Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, member, arguments) -> {
                    if (member.getName().equals("equals")) {
                        return proxy == arguments[0];
                    }
                    Object value = members.get(member.getName());
                    return value != null ? value : member.invoke(original, arguments);
                });
    }
}
