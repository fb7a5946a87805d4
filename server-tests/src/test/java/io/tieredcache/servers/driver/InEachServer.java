package io.tieredcache.servers.driver;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test inside each server, in a request to {@code suite.war}. The method is public, and its class is a bean in the
 * package {@code suite} or below. AssertJ and Awaitility are at hand there; JUnit and the fixtures are not.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@TestTemplate
@ExtendWith(EachServer.class)
public @interface InEachServer {

    /** The user who makes the request, and has the role of that name. */
    String caller() default "";
}
