package io.tieredcache.impl.cdi;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** {@link Entrances} puts it on the methods that may begin a transaction, and on those of timers. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface MayBeginTransaction {

    /** An instance of the annotation. */
    final class Literal extends AnnotationLiteral<MayBeginTransaction> implements MayBeginTransaction {
        private static final long serialVersionUID = 1L;
    }
}
