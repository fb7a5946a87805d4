package io.tieredcache.servers.driver;

import io.tieredcache.fixtures.ServerKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** Runs a test once per server, in the tests' JVM. It may take the suite's {@link Node} there, and the {@link Site}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@TestTemplate
@ExtendWith({EachServer.class, SharedSite.class})
public @interface OnEachServer {

    /** The servers that lack what the test is about. */
    ServerKind[] except() default {};
}
