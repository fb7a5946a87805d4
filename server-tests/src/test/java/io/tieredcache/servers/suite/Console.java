package io.tieredcache.servers.suite;

import jakarta.enterprise.context.Dependent;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Reaches another application's caches as a JMX console does, without that application's classes. */
@Dependent
public class Console {
    private static final String TEXT = String.class.getName();

    private final MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();

    public boolean has(String application) throws JMException {
        return jmx.isRegistered(name(application));
    }

    public Object invoke(String application, String operation, String cache, String key) throws JMException {
        return jmx.invoke(name(application), operation, new Object[] {cache, key}, new String[] {TEXT, TEXT});
    }

    private static ObjectName name(String application) throws JMException {
        return new ObjectName("io.tieredcache:type=Caches,application=" + application);
    }
}
