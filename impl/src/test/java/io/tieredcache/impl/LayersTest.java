package io.tieredcache.impl;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.tieredcache.impl");

    @Test
    void eachPackageDependsOnlyOnThoseBelowIt() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String name : List.of("cdi", "observe", "engine", "local", "redis", "key", "value", "config", "types")) {
            layers = layers.layer(name).definedBy("io.tieredcache.impl." + name + "..");
        }
        layers.whereLayer("cdi")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("observe")
                .mayOnlyBeAccessedByLayers("cdi")
                .whereLayer("engine")
                .mayOnlyBeAccessedByLayers("cdi", "observe")
                .whereLayer("local")
                .mayOnlyBeAccessedByLayers("engine")
                .whereLayer("redis")
                .mayOnlyBeAccessedByLayers("engine")
                .whereLayer("key")
                .mayOnlyAccessLayers("types")
                .whereLayer("value")
                .mayOnlyAccessLayers("types")
                .whereLayer("config")
                .mayNotAccessAnyLayer()
                .check(LIBRARY);
    }

    @Test
    void theEngineKnowsNeitherCdiNorJedis() {
        noClasses()
                .that()
                .resideInAPackage("..engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jakarta..", "redis.clients..")
                .check(LIBRARY);
    }

    @Test
    void noStaticFieldCanBeReassigned() {
        fields().that().areStatic().should().beFinal().check(LIBRARY);
    }
}
