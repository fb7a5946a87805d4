package io.tieredcache.impl.value;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.SharedCacheMode;
import jakarta.persistence.ValidationMode;
import jakarta.persistence.spi.ClassTransformer;
import jakarta.persistence.spi.PersistenceProvider;
import jakarta.persistence.spi.PersistenceUnitInfo;
import jakarta.persistence.spi.PersistenceUnitTransactionType;
import jakarta.persistence.spi.TransformerException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.h2.jdbcx.JdbcDataSource;

/** Deploys the test shop as a server does: through JPA's container contract, weaving its classes as they load. */
final class Server extends ClassLoader {
    static final String SHOP = "io.tieredcache.impl.value.shop.";

    private final List<ClassTransformer> transformers = new ArrayList<>();

    Server() {
        super(Server.class.getClassLoader());
    }

    EntityManagerFactory start(String name, PersistenceProvider provider, Map<String, String> settings) {
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1");
        Properties properties = new Properties();
        properties.putAll(settings);
        properties.put("jakarta.persistence.schema-generation.database.action", "create");
        PersistenceUnitInfo unit = (PersistenceUnitInfo) Proxy.newProxyInstance(
                getParent(),
                new Class<?>[] {PersistenceUnitInfo.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "getPersistenceUnitName", "toString" -> name;
                    case "getTransactionType" -> PersistenceUnitTransactionType.RESOURCE_LOCAL;
                    case "getNonJtaDataSource" -> database;
                    case "getManagedClassNames" ->
                        Stream.of("Purchase", "Line", "Customer", "Address", "Manual", "Courier")
                                .map(SHOP::concat)
                                .toList();
                    case "getMappingFileNames", "getJarFileUrls" -> List.of();
                    case "getPersistenceUnitRootUrl" ->
                        Server.class.getProtectionDomain().getCodeSource().getLocation();
                    case "excludeUnlistedClasses" -> true;
                    case "getSharedCacheMode" -> SharedCacheMode.NONE;
                    case "getValidationMode" -> ValidationMode.NONE;
                    case "getProperties" -> properties;
                    case "getClassLoader" -> this;
                    case "getNewTempClassLoader" -> new Server();
                    case "addTransformer" -> transformers.add((ClassTransformer) arguments[0]);
                    default -> null;
                });
        return provider.createContainerEntityManagerFactory(unit, Map.of());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null || !name.startsWith(SHOP)) {
            return loaded != null ? loaded : super.loadClass(name, resolve);
        }
        String path = name.replace('.', '/');
        try (InputStream file = getResourceAsStream(path + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = file.readAllBytes();
            for (ClassTransformer transformer : transformers) {
                byte[] woven = transformer.transform(this, path, null, null, bytes);
                bytes = woven == null ? bytes : woven;
            }
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException | TransformerException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
