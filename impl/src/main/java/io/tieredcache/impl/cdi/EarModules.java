package io.tieredcache.impl.cdi;

import io.tieredcache.impl.config.Problems;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;

/** An EAR is deployed under a class loader that sees neither the classes nor the settings of its web modules. */
final class EarModules {
    private EarModules() {}

    /** The loader whose settings apply: the deployment's, unless this copy of the library belongs to one module. */
    static ClassLoader applicationLoader() {
        ClassLoader deployment = Thread.currentThread().getContextClassLoader();
        return sees(deployment, EarModules.class) ? deployment : EarModules.class.getClassLoader();
    }

    /** Ignored, a module's Redis address would leave each node to itself, deaf to the others' evictions. */
    static void refuseUnreadSettings(
            Collection<Class<?>> users, ClassLoader application, Config read, Problems problems) {
        Set<ClassLoader> checked = new HashSet<>();
        for (Class<?> user : users) {
            if (sees(application, user) || !checked.add(user.getClassLoader())) {
                continue;
            }
            Config module = ConfigProvider.getConfig(user.getClassLoader());
            for (String name : module.getPropertyNames()) {
                if (name.startsWith("tieredcache.")
                        && !Objects.equals(
                                module.getConfigValue(name).getRawValue(),
                                read.getConfigValue(name).getRawValue())) {
                    problems.add(
                            name,
                            "is set in the module of " + user.getName()
                                    + ", but all modules share the library in the EAR's lib; move it to META-INF/microprofile-config.properties in a jar there");
                }
            }
        }
    }

    private static boolean sees(ClassLoader loader, Class<?> type) {
        try {
            return Class.forName(type.getName(), false, loader) == type;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
