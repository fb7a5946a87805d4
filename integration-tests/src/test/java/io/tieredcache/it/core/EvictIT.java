package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The forms of {@code @TieredEvict} outside a transaction. */
@TestInstance(PER_CLASS)
class EvictIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder node = site.node(Shelf.class, Editor.class);
    private final CdiNode nodeA = site.start(node);
    private final Shelf a = nodeA.bean(Shelf.class);
    private final Shelf b = site.start(node).bean(Shelf.class);
    private final Editor editor = nodeA.bean(Editor.class);

    public static class Form {
        String key;

        Form(String key) {
            this.key = key;
        }
    }

    public static class DerivedForm extends Form {
        DerivedForm(String key) {
            super(key);
        }
    }

    /** Its methods run the work that the test hands them. */
    @ApplicationScoped
    public static class Editor {
        @TieredEvict(name = "plain")
        public void evict(@CacheKey String key, Runnable work) {
            work.run();
        }

        @TieredEvict(name = "plain", before = true)
        public void evictBefore(@CacheKey String key, Runnable work) {
            work.run();
        }

        @TieredEvict(name = "plain", key = "form.key")
        public void evictByPath(Form form, Runnable work) {
            work.run();
        }

        @TieredEvict(name = "plain", key = "result.key")
        public Form evictByResult(Supplier<Form> work) {
            return work.get();
        }

        @TieredEvict(name = "plain", key = "from")
        @TieredEvict(name = "plain", key = "to")
        @TieredEvict(name = "both", all = true)
        public void move(String from, String to) {}

        @TieredCached(name = "forms")
        public UUID byForm(Form form) {
            return UUID.randomUUID();
        }

        @TieredEvict(name = "forms")
        public void evictForm(Form form) {}
    }

    /** Returns the key of a row that both nodes have cached as v1, and that is now v2. */
    private String outdated(Kind kind) {
        String key = rows.add("v1");
        kind.read(a, key);
        kind.read(b, key);
        rows.put(key, "v2");
        return key;
    }

    private void assertEverywhere(Kind kind, String key, String value) {
        assertThat(kind.read(a, key)).isEqualTo(value);
        soon().untilAsserted(() -> assertThat(kind.read(b, key)).isEqualTo(value));
    }

    private static Form failing() {
        throw new ArithmeticException("half done");
    }

    @Test
    void anEvictionFollowsTheMethodAndSparesOtherKeys() {
        String key = outdated(Kind.PLAIN);
        String other = outdated(Kind.PLAIN);

        editor.evict(key, () -> assertThat(a.plain(key)).isEqualTo("v1"));

        assertEverywhere(Kind.PLAIN, key, "v2");
        assertEverywhere(Kind.PLAIN, other, "v1");
    }

    @Test
    void beforeEvictsAheadOfTheMethodAndAfterIt() {
        String key = outdated(Kind.PLAIN);

        editor.evictBefore(key, () -> {
            assertThat(a.plain(key)).isEqualTo("v2");
            rows.put(key, "v3");
        });

        assertEverywhere(Kind.PLAIN, key, "v3");
    }

    @Test
    void repeatedAnnotationsAllApplyAndAClearSparesOtherCaches() {
        String from = outdated(Kind.PLAIN);
        String to = outdated(Kind.PLAIN);
        String cleared = outdated(Kind.BOTH);
        String spared = outdated(Kind.DUAL);

        editor.move(from, to);

        assertEverywhere(Kind.PLAIN, from, "v2");
        assertEverywhere(Kind.PLAIN, to, "v2");
        assertEverywhere(Kind.BOTH, cleared, "v2");
        assertEverywhere(Kind.DUAL, spared, "v1");
    }

    @Test
    void aMethodThatChangesItsKeyEvictsTheOldAndTheNew() {
        Form form = new Form(outdated(Kind.PLAIN));
        String old = form.key;
        String generated = outdated(Kind.PLAIN);

        editor.evictByPath(form, () -> form.key = generated);

        assertEverywhere(Kind.PLAIN, old, "v2");
        assertEverywhere(Kind.PLAIN, generated, "v2");
    }

    @Test
    void aKeyFromTheResultIsEvictedAndANullResultEvictsNothing() {
        String key = outdated(Kind.PLAIN);
        String other = outdated(Kind.PLAIN);

        editor.evictByResult(() -> null);
        editor.evictByResult(() -> new Form(key));

        assertEverywhere(Kind.PLAIN, key, "v2");
        assertEverywhere(Kind.PLAIN, other, "v1");
    }

    @Test
    void aMethodThatThrowsBeforeItsKeyIsKnownClearsTheCache() {
        String key = outdated(Kind.PLAIN);

        assertThatThrownBy(() -> editor.evictByResult(EvictIT::failing)).isInstanceOf(ArithmeticException.class);

        assertEverywhere(Kind.PLAIN, key, "v2");
    }

    @Test
    void aMethodThatThrowsStillEvicts() {
        String key = outdated(Kind.PLAIN);

        assertThatThrownBy(() -> editor.evict(key, EvictIT::failing)).isInstanceOf(ArithmeticException.class);

        assertEverywhere(Kind.PLAIN, key, "v2");
    }

    @Test
    void anArgumentThatMakesNoKeyClearsTheCacheWithAWarning() {
        UUID cached = editor.byForm(new Form("key"));

        try (Log log = Log.capture()) {
            editor.evictForm(new DerivedForm("key"));

            assertThat(log.warnings("Cache forms is cleared")).hasSize(1);
        }
        assertThat(editor.byForm(new Form("key"))).isNotEqualTo(cached);
    }
}
