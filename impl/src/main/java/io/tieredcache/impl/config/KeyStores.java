package io.tieredcache.impl.config;

import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** Opens the key stores and trust stores that options name. */
public final class KeyStores {
    private KeyStores() {}

    /** Null if the option is not set, or if a mistake has been noted. */
    public static @Nullable KeyStore open(
            Config config, Option<String> file, Option<String> password, Problems problems) {
        String path = file.read(config, problems);
        String secret = password.read(config, problems);
        if (path == null) {
            return null;
        }
        try {
            KeyStore store = KeyStore.getInstance(new File(path), secret == null ? null : secret.toCharArray());
            if (store.size() == 0) {
                problems.add(file.name(), "holds nothing that can be read; check " + password.name());
            }
            return store;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            problems.add(
                    file.name(),
                    "can't be opened (%s); give the path of a PKCS12 or JKS file, and its password in %s"
                            .formatted(e.getMessage(), password.name()));
            return null;
        }
    }
}
