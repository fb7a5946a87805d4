package io.tieredcache.it.history;

import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.it.history.Subject.Trait;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.configurator.AnnotatedMethodConfigurator;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;

/** Gives the methods of {@link Rows} each subject's cache name, and takes away what that subject does without. */
public class Tailor implements Extension {
    private static final Map<Class<?>, Trait> NEEDS =
            Map.of(HotKey.class, Trait.SHARDS, DualKey.class, Trait.BACKUP, CacheTag.class, Trait.TAGS);

    <T extends Rows> void fit(@Observes ProcessAnnotatedType<T> event) {
        Subject subject = Subject.of(event.getAnnotatedType().getJavaClass());
        event.configureAnnotatedType().methods().forEach(method -> fit(method, subject));
    }

    private static void fit(AnnotatedMethodConfigurator<?> method, Subject subject) {
        List<Annotation> written = List.copyOf(method.getAnnotated().getAnnotations());
        method.removeAll();
        for (Annotation annotation : written) {
            Trait need = NEEDS.get(annotation.annotationType());
            if (need == null || subject.has(need)) {
                method.add(fitted(annotation, subject));
            }
        }
    }

    private static Annotation fitted(Annotation original, Subject subject) {
        InvocationHandler members = (proxy, member, arguments) -> {
            if (member.getName().equals("equals")) {
                return proxy == arguments[0];
            }
            if (member.getName().equals("fallback") && !subject.has(Trait.FALLBACK)) {
                return "";
            }
            Object value = member.invoke(original, arguments);
            return Rows.OWN.equals(value) ? subject.cache() : value;
        };
        Class<?> type = original.annotationType();
        return (Annotation) Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, members);
    }
}
