package io.tieredcache.cdc.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.cdc.ChangeEvents;
import java.io.File;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class JarIT {

    @Test
    void itHoldsNoClassOrServiceThatAnApplicationOrServerCouldMistakeForItsOwn() throws Exception {
        File file = new File(ChangeEvents.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (JarFile jar = new JarFile(file)) {
            assertThat(jar.stream().filter(entry -> !entry.isDirectory()).map(JarEntry::getName))
                    .contains("io/tieredcache/cdc/shaded/binlog/BinaryLogClient.class")
                    .allMatch(
                            name -> name.matches(
                                    "io/tieredcache/cdc/.*\\.class|META-INF/[^/]+|META-INF/services/jakarta.enterprise.inject.spi.Extension"));
        }
    }
}
