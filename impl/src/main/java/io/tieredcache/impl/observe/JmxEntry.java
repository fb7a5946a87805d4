package io.tieredcache.impl.observe;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import javax.management.InstanceAlreadyExistsException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/**
 * An application's place in the platform's MBean server. That is the one registry which all copies of the library in a
 * JVM share, so it also hands out the names that keep their metrics apart.
 */
public final class JmxEntry {
    private final String application;
    private final ObjectName name;

    private JmxEntry(String application, ObjectName name) {
        this.application = application;
        this.name = name;
    }

    /** Takes the wanted name, or the first free one of {@code wanted-2}, {@code wanted-3} and so on. */
    public static JmxEntry register(String wanted, CachesMXBean caches) {
        String plain = wanted.replaceAll("[^\\w.-]", "_");
        for (int number = 1; ; number++) {
            String application = number == 1 ? plain : plain + "-" + number;
            try {
                ObjectName name = new ObjectName(Observers.LIBRARY + ":type=Caches,application=" + application);
                ManagementFactory.getPlatformMBeanServer().registerMBean(new WithParameterNames(caches), name);
                return new JmxEntry(application, name);
            } catch (InstanceAlreadyExistsException taken) {
                // Try the next number.
            } catch (JMException e) {
                throw new IllegalStateException("TieredCache could not register with JMX", e);
            }
        }
    }

    public String application() {
        return application;
    }

    public void unregister() {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (InstanceNotFoundException gone) {
            // An operator or the server has done it.
        } catch (JMException e) {
            throw new IllegalStateException("TieredCache could not unregister " + name, e);
        }
    }

    /** A console would otherwise ask for {@code p0} and {@code p1}. */
    private static final class WithParameterNames extends StandardMBean {
        WithParameterNames(CachesMXBean caches) {
            super(caches, CachesMXBean.class, true);
        }

        @Override
        protected String getParameterName(MBeanOperationInfo operation, MBeanParameterInfo parameter, int position) {
            return Arrays.stream(CachesMXBean.class.getMethods())
                    .filter(method -> method.getName().equals(operation.getName()))
                    .findAny()
                    .orElseThrow()
                    .getParameters()[position]
                    .getName();
        }
    }
}
