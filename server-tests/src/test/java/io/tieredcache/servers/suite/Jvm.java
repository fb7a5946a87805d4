package io.tieredcache.servers.suite;

import jakarta.enterprise.context.Dependent;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import javax.management.JMException;
import javax.management.ObjectName;

/** Tells what the server's JVM holds, for all of its applications. */
@Dependent
public class Jvm {

    /** Counts the library's threads that run in another application than this one. */
    public long threadsOfOtherApplications() {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("tieredcache-"))
                .filter(thread -> !Objects.equals(own, thread.getContextClassLoader()))
                .count();
    }

    /**
     * Java 17 keeps the last record class whose {@code equals}, {@code hashCode} or {@code toString} it has linked, in
     * the {@code asTypeCache} of a static method handle. This takes that place, the first time that it is called.
     */
    public String linkARecord() {
        record Latest(Jvm part) {}
        Latest latest = new Latest(this);
        return latest + " " + latest.hashCode() + " " + latest.equals(new Latest(this));
    }

    /** Keeps a thread busy for a moment, so that simultaneous requests get different ones. */
    public void linger() throws InterruptedException {
        Thread.sleep(100);
    }

    /** Collects garbage, then counts the class loaders that have defined the class. */
    public long copiesOf(String className) throws JMException {
        System.gc();
        Object hierarchy = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmClassHierarchy",
                        new Object[] {new String[] {className}},
                        new String[] {String[].class.getName()});
        return hierarchy
                .toString()
                .lines()
                .filter(line -> line.contains("--" + className + "/"))
                .count();
    }
}
