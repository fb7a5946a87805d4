package io.tieredcache.it.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Refusal;
import io.tieredcache.it.support.Site;
import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Stereotype;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.Interceptors;
import jakarta.interceptor.InvocationContext;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.hibernate.validator.cdi.ValidationExtension;
import org.hibernate.validator.cdi.internal.interceptor.ValidationInterceptor;
import org.jboss.weld.environment.se.ContainerLifecycleObserver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A hit skips no interceptor's check, unless the configuration allows it. */
class SkippedChecksIT {
    private final Journal journal = new Journal();

    /** Notes what ran, and says whether the caller may pass. */
    public static class Journal {
        final List<String> entries = new ArrayList<>();
        boolean authorised = true;

        Object check(String name, Callable<Object> rest) throws Exception {
            entries.add(name);
            if (!authorised) {
                throw new SecurityException(name);
            }
            return rest.call();
        }
    }

    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD})
    public @interface Guarded {
        String role();
    }

    public abstract static class Guard {
        @Inject
        Journal journal;

        @AroundInvoke
        Object check(InvocationContext call) throws Exception {
            return journal.check("guard", call::proceed);
        }
    }

    /** As late as any server's security interceptor. */
    @Interceptor
    @Guarded(role = "clerk")
    @Priority(5000)
    public static class EarlyGuard extends Guard {}

    @Interceptor
    @Guarded(role = "clerk")
    @Priority(2_000_000)
    public static class LateGuard extends Guard {}

    /** For {@code beans.xml}. */
    @Interceptor
    @Guarded(role = "clerk")
    public static class ListedGuard extends Guard {}

    @Interceptor
    @Guarded(role = "manager")
    public static class ManagerGuard extends Guard {}

    public static class ClassicGuard extends Guard {}

    public interface Finder<T> {
        T find(long id);

        int count();
    }

    public abstract static class Archive implements Finder<String> {
        @Inject
        Journal journal;

        @Override
        @TieredCached
        public abstract String find(long id);

        String load(long id) {
            journal.entries.add("method");
            return "file " + id;
        }

        @Override
        public int count() {
            return 0;
        }
    }

    @ApplicationScoped
    public static class GuardedMethod extends Archive {
        @Override
        @Guarded(role = "clerk")
        public String find(long id) {
            return load(id);
        }
    }

    @ApplicationScoped
    @Guarded(role = "clerk")
    public static class GuardedClass extends Archive {
        @Override
        public String find(long id) {
            return load(id);
        }
    }

    @Stereotype
    @ApplicationScoped
    @Guarded(role = "clerk")
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    public @interface Office {}

    @Office
    public static class GuardedByStereotype extends Archive {
        @Override
        public String find(long id) {
            return load(id);
        }
    }

    @ApplicationScoped
    @Interceptors(ClassicGuard.class)
    public static class GuardedByClassName extends Archive {
        @Override
        public String find(long id) {
            return load(id);
        }
    }

    @ApplicationScoped
    public static class SelfGuarded extends Archive {
        @Override
        public String find(long id) {
            return load(id);
        }

        @AroundInvoke
        Object check(InvocationContext call) throws Exception {
            return journal.check("guard", call::proceed);
        }
    }

    @Decorator
    @Priority(1)
    public abstract static class Auditing implements Finder<String> {
        @Inject
        @Delegate
        Finder<String> delegate;

        @Inject
        Journal journal;

        @Override
        public String find(long id) {
            journal.entries.add("decorator");
            return delegate.find(id);
        }
    }

    @Decorator
    @Priority(1)
    public abstract static class Counting implements Finder<String> {
        @Inject
        @Delegate
        Finder<String> delegate;

        @Override
        public int count() {
            return delegate.count() + 1;
        }
    }

    @ApplicationScoped
    public static class Validated {
        @TieredCached(name = "validated")
        public @Size(max = 5) String find(@CacheKey String name, @Positive int priority) {
            return name;
        }
    }

    private CdiNode.Builder node(Class<?>... beans) {
        return CdiNode.with(beans)
                .weld(weld -> weld.addContainerLifecycleObserver(ContainerLifecycleObserver.afterBeanDiscovery(
                        event -> event.addBean().types(Journal.class).createWith(context -> journal))));
    }

    private static void readTwice(CdiNode node) {
        Archive archive = node.bean(Archive.class);
        assertThat(List.of(archive.find(1), archive.find(1))).containsOnly("file 1");
    }

    @ParameterizedTest
    @ValueSource(
            classes = {GuardedMethod.class, GuardedClass.class, GuardedByStereotype.class, GuardedByClassName.class})
    void anEarlierInterceptorRunsOnAHitAndCanRefuseIt(Class<?> bean) {
        try (CdiNode node = node(bean, EarlyGuard.class).start()) {
            readTwice(node);
            assertThat(journal.entries).containsExactly("guard", "method", "guard");

            journal.authorised = false;

            assertThatThrownBy(() -> node.bean(Archive.class).find(1)).isInstanceOf(SecurityException.class);
        }
    }

    @Test
    void beanValidationChecksArgumentsAndResultOnAHit() {
        try (CdiNode node = node(Validated.class)
                .weld(weld -> weld.addExtension(new ValidationExtension()).addBeanClass(ValidationInterceptor.class))
                .start()) {
            Validated bean = node.bean(Validated.class);
            assertThat(List.of(bean.find("short", 1), bean.find("short", 1))).containsOnly("short");

            assertThatThrownBy(() -> bean.find("short", -1)).isInstanceOf(ConstraintViolationException.class);
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> bean.find("too long", 1)).isInstanceOf(ConstraintViolationException.class);
            }
            assertThat(Site.statistics(node, "validated").localHits()).isEqualTo(2);
        }
    }

    static Stream<Arguments> skipped() {
        return Stream.of(
                Arguments.of(GuardedMethod.class, LateGuard.class, "guard"),
                Arguments.of(GuardedMethod.class, ListedGuard.class, "guard"),
                Arguments.of(GuardedClass.class, ListedGuard.class, "guard"),
                Arguments.of(GuardedByStereotype.class, ListedGuard.class, "guard"),
                Arguments.of(SelfGuarded.class, SelfGuarded.class, "guard"),
                Arguments.of(GuardedMethod.class, Auditing.class, "decorator"));
    }

    @ParameterizedTest
    @MethodSource("skipped")
    void whatAHitWouldSkipFailsDeploymentUntilTheReportedLineIsAdded(Class<?> bean, Class<?> skipped, String entry) {
        CdiNode.Builder builder = node(bean, skipped);
        if (skipped == ListedGuard.class) {
            builder.weld(weld -> weld.enableInterceptors(skipped));
        }

        Refusal.of(builder)
                .assertNames(
                        bean.getName() + ".find(long)",
                        "a hit would skip",
                        "@Priority",
                        "tieredcache.skippable=" + skipped.getName());

        try (CdiNode node =
                builder.set("tieredcache.skippable", skipped.getName()).start()) {
            readTwice(node);
            assertThat(journal.entries).containsExactly(entry, "method");
        }
    }

    @Test
    void listingOneLeavesTheOthersRefusedAndTheReportedLineKeepsIt() {
        Refusal refusal = Refusal.of(node(GuardedMethod.class, LateGuard.class, Auditing.class)
                .set("tieredcache.skippable", LateGuard.class.getCanonicalName()));

        assertThat(refusal.mistakes())
                .singleElement()
                .asString()
                .endsWith("=" + LateGuard.class.getCanonicalName() + "," + Auditing.class.getName());
    }

    @Test
    void whatIsDisabledOrAppliesElsewhereIsNoMistake() {
        try (CdiNode node = node(GuardedMethod.class, ListedGuard.class, ManagerGuard.class, Counting.class)
                .weld(weld -> weld.enableInterceptors(ManagerGuard.class))
                .start()) {
            readTwice(node);

            assertThat(journal.entries).containsExactly("method");
            assertThat(node.bean(Archive.class).count()).isOne();
        }
    }
}
