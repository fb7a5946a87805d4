package io.tieredcache.impl.cdi;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** {@link Entrances} puts it on the EJB methods whose transaction, if any, the container has just begun. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface InNewTransaction {

    /** An instance of the annotation. */
    final class Literal extends AnnotationLiteral<InNewTransaction> implements InNewTransaction {
        private static final long serialVersionUID = 1L;
    }
}
