package io.tieredcache.impl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.value.shop.Address;
import io.tieredcache.impl.value.shop.Purchase;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.spi.PersistenceProvider;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.hibernate.jpa.HibernatePersistenceProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the shop's scenarios, which must live in the deployed class loader, under each provider. */
class EntitiesTest {
    @TestFactory
    Stream<DynamicTest> hibernate() throws Exception {
        return scenarios("hibernate", false, new HibernatePersistenceProvider(), enhancement(false));
    }

    @TestFactory
    Stream<DynamicTest> enhancedHibernate() throws Exception {
        return scenarios("enhanced", true, new HibernatePersistenceProvider(), enhancement(true));
    }

    @TestFactory
    Stream<DynamicTest> wovenEclipseLink() throws Exception {
        return scenarios(
                "eclipselink",
                true,
                new org.eclipse.persistence.jpa.PersistenceProvider(),
                Map.of("eclipselink.weaving", "true", "eclipselink.logging.level", "WARNING"));
    }

    @Test
    void aTypeWithoutEntitiesHoldsNone() {
        assertThat(Trips.of(Purchase[].class).here.holdsEntities()).isTrue();
        assertThat(Trips.of(Address.class).here.holdsEntities()).isFalse();
    }

    private static Map<String, String> enhancement(boolean on) {
        return Map.of(
                "hibernate.enhancer.enableLazyInitialization", String.valueOf(on),
                "hibernate.enhancer.enableDirtyTracking", String.valueOf(on));
    }

    private static Stream<DynamicTest> scenarios(
            String name, boolean woven, PersistenceProvider provider, Map<String, String> settings) throws Exception {
        Server server = new Server();
        EntityManagerFactory database = server.start(name, provider, settings);
        Class<?> purchase = server.loadClass(Server.SHOP + "Purchase");
        assertThat(Arrays.stream(purchase.getDeclaredFields()).anyMatch(field -> !Classes.isState(field)))
                .isEqualTo(woven);
        assertThat(ValueModel.of(purchase, server).shape())
                .isEqualTo(Trips.of(Purchase.class).here.shape());
        Class<?> type = server.loadClass(Server.SHOP + "Scenarios");
        Object scenarios =
                type.getConstructor(EntityManagerFactory.class, boolean.class).newInstance(database, woven);
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .sorted(Comparator.comparing(Method::getName))
                .map(method -> dynamicTest(method.getName(), () -> {
                    try {
                        method.invoke(scenarios);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }))
                .onClose(database::close);
    }
}
