package io.tieredcache.impl.cdi;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Binds the one interceptor. The extension puts it on each method that any of the public annotations covers. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Tiered {

    /** An instance of the annotation. */
    final class Literal extends AnnotationLiteral<Tiered> implements Tiered {
        private static final long serialVersionUID = 1L;
    }
}
