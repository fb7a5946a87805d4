package io.tieredcache.impl.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.leangen.geantyref.TypeToken;
import java.lang.reflect.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

class PropertyPathTest {
    interface Numbered {
        long number();
    }

    record Envelope<T>(T content, long number) implements Numbered {}

    static class Identified<I> {
        I id;
    }

    static class Customer extends Identified<Long> {
        String name = "from the field";

        String getName() {
            return "from the getter";
        }

        public boolean isActive() {
            return true;
        }
    }

    private static final Type ENVELOPE = new TypeToken<Envelope<? extends Customer>>() {}.getType();

    private static PropertyPath path(String... properties) {
        return PropertyPath.resolve(ENVELOPE, List.of(properties));
    }

    @Test
    void followsComponentsAndInheritedFieldsWithTheirExactTypes() {
        Customer customer = new Customer();
        customer.id = 7L;
        assertThat(path("content", "id").type()).isEqualTo(Long.class);
        assertThat(path("content", "id").read(new Envelope<>(customer, 1))).isEqualTo(7L);
        assertThat(path().type()).isEqualTo(ENVELOPE);
    }

    @Test
    void prefersGetters() {
        Envelope<Customer> envelope = new Envelope<>(new Customer(), 1);
        assertThat(path("content", "name").read(envelope)).isEqualTo("from the getter");
        assertThat(path("content", "active").read(envelope)).isEqualTo(true);
        assertThat(PropertyPath.resolve(Numbered.class, List.of("number")).read(envelope))
                .isEqualTo(1L);
    }

    @Test
    void nullOnTheWayGivesNull() {
        assertThat(path("content", "id").read(new Envelope<>(null, 1))).isNull();
        assertThat(path("content", "id").read(null)).isNull();
    }

    @Test
    void aMissingPropertyIsNamedWithTheKnownOnes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> path("content", "nmae"))
                .withMessageContainingAll("'nmae'", "[active, id, name]");
    }
}
