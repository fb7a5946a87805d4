package io.tieredcache.impl.cdi;

import jakarta.enterprise.context.control.ActivateRequestContext;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import java.lang.annotation.Annotation;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.Predicate;

/** Finds the methods at which {@link JtaTransactions} can learn a transaction's age, and binds its interceptors there. */
final class Entrances {
    static final List<Class<?>> BEANS =
            List.of(TransactionEntranceInterceptor.class, NewTransactionInterceptor.class, TransactionObserver.class);

    // Open Liberty and WildFly don't tell an application of a request that the annotation begins.
    private static final List<String> BEFORE_TRANSACTIONS =
            List.of("jakarta.transaction.Transactional", ActivateRequestContext.class.getName());
    private static final List<String> TIMERS =
            List.of("jakarta.ejb.Timeout", "jakarta.ejb.Schedule", "jakarta.ejb.Schedules");
    private static final List<String> STATELESS_BEANS = List.of("jakarta.ejb.Stateless", "jakarta.ejb.Singleton");
    private static final List<String> ASYNCHRONOUS = List.of("jakarta.ejb.Asynchronous");
    private static final List<String> MESSAGE_DRIVEN = List.of("jakarta.ejb.MessageDriven");

    private Entrances() {}

    static <T> void bind(ProcessAnnotatedType<T> event, AnnotatedType<T> type) {
        if (has(type, BEFORE_TRANSACTIONS)) {
            event.configureAnnotatedType().add(new MayBeginTransaction.Literal());
        } else {
            bind(
                    event,
                    type,
                    new MayBeginTransaction.Literal(),
                    method -> has(method, BEFORE_TRANSACTIONS) || has(method, TIMERS));
        }
        // A stateful bean may manage a transaction that lasts through several calls.
        if (has(type, MESSAGE_DRIVEN) || has(type, STATELESS_BEANS)) {
            bind(event, type, new InNewTransaction.Literal(), method -> isCalledByTheContainer(type, method));
        }
    }

    /** No caller's transaction reaches such a method. */
    private static boolean isCalledByTheContainer(AnnotatedType<?> bean, AnnotatedMethod<?> method) {
        int modifiers = method.getJavaMember().getModifiers();
        return Modifier.isPublic(modifiers)
                && !Modifier.isStatic(modifiers)
                && !Modifier.isFinal(modifiers)
                && (has(bean, MESSAGE_DRIVEN)
                        || has(method, ASYNCHRONOUS)
                        // On a class, it covers only the methods that this class declares.
                        || (has(bean, ASYNCHRONOUS)
                                && method.getJavaMember().getDeclaringClass() == bean.getJavaClass()));
    }

    private static <T> void bind(
            ProcessAnnotatedType<T> event,
            AnnotatedType<T> type,
            Annotation binding,
            Predicate<AnnotatedMethod<? super T>> chosen) {
        if (type.getMethods().stream().anyMatch(chosen)) {
            event.configureAnnotatedType().filterMethods(chosen).forEach(method -> method.add(binding));
        }
    }

    private static boolean has(Annotated element, List<String> anyOf) {
        return anyOf.stream().anyMatch(Annotations.of(element.getAnnotations())::has);
    }
}
