package io.tieredcache.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tieredcache.fixtures.CdiNode;
import jakarta.enterprise.inject.spi.DeploymentException;
import java.util.List;

/** A deployment that failed. */
public record Refusal(Throwable failure) {

    /** Fails the test if the node starts. */
    public static Refusal of(CdiNode.Builder node) {
        Throwable failure = catchThrowable(() -> node.start().close());
        assertThat(failure).as("the deployment's failure").isInstanceOf(DeploymentException.class);
        return new Refusal(failure);
    }

    /** Returns the mistakes that the library's report lists. */
    public List<String> mistakes() {
        assertThat(failure).hasMessageContaining("TieredCache found");
        return failure.getMessage()
                .lines()
                .filter(line -> line.startsWith("  - "))
                .distinct()
                .toList();
    }

    public void assertNames(String where, String... causeAndMend) {
        assertThat(mistakes())
                .anySatisfy(mistake -> assertThat(mistake).contains(where).contains(causeAndMend));
    }
}
