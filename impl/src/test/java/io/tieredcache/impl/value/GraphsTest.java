package io.tieredcache.impl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leangen.geantyref.TypeToken;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GraphsTest {
    static final class Node {
        String name;
        Node next;
        Node other;
        Team team;
        Set<Node> friends = new HashSet<>();
        Map<Node, String> notes = new HashMap<>();
        Set<Node> fixed = Set.of();

        Node(String name) {
            this.name = name;
        }

        @Override
        public boolean equals(Object that) {
            return that instanceof Node node && name.equals(node.name);
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(name);
        }
    }

    record Team(List<Node> players) {
        Team {
            players = new ArrayList<>(players);
        }
    }

    private final Trips<Node> nodes = Trips.of(Node.class);

    @Test
    void anObjectHeldTwiceStaysOneObjectEvenInATreeShapedType() {
        int[] shared = {1};
        for (List<int[]> hit : Trips.of(new TypeToken<List<int[]>>() {}).hits(List.of(shared, shared))) {
            assertThat(hit.get(0)).isSameAs(hit.get(1)).isNotSameAs(shared).containsExactly(1);
        }
    }

    @Test
    void hashedElementsInACycleCanBeFound() {
        Node ann = new Node("ann");
        Node bob = new Node("bob");
        ann.friends.add(bob);
        bob.friends.add(ann);
        bob.notes.put(ann, "met");
        bob.fixed = Set.of(ann, bob, new Node("cy"));
        for (Node hit : nodes.hits(ann)) {
            Node friend = hit.friends.iterator().next();
            assertThat(friend.friends.iterator().next()).isSameAs(hit).isNotSameAs(ann);
            assertThat(friend.friends.contains(hit)).isTrue();
            assertThat(friend.fixed.contains(hit)).isTrue();
            assertThat(friend.notes.get(hit)).isEqualTo("met");
        }
    }

    @Test
    void aCycleMayPassThroughARecordThatCopiesItsList() {
        Node player = new Node("ann");
        player.team = new Team(List.of(player));
        assertThat(nodes.hits(player))
                .allSatisfy(hit -> assertThat(hit.team.players.get(0)).isSameAs(hit));
        assertThat(Trips.of(Team.class).hits(player.team))
                .allSatisfy(hit -> assertThat(hit.players.get(0).team).isSameAs(hit));
    }

    record Fork(Fork left, Fork right) {}

    @SuppressWarnings("ArrayRecordComponent") // A mutable component is the point.
    record Holder(Fork fork, int[] counts) {}

    @Test
    void aDagDoesNotExplode() {
        Node node = new Node("end");
        Fork fork = null;
        for (int i = 0; i < 200; i++) {
            Node parent = new Node("n" + i);
            parent.next = node;
            parent.other = node;
            node = parent;
            fork = new Fork(fork, fork);
        }
        assertThat(nodes.hits(node)).allSatisfy(hit -> assertThat(hit.next).isSameAs(hit.other));
        for (Holder hit : Trips.of(Holder.class).hits(new Holder(fork, new int[0]))) {
            assertThat(Composite.identical(hit.fork.left, hit.fork.right)).isTrue();
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // A mutable component is the point.
    record Link(Link next, int[] payload) {}

    private static Link chain(int length) {
        Link link = null;
        for (int i = 0; i < length; i++) {
            link = new Link(link, new int[] {i});
        }
        return link;
    }

    @Test
    void nestingIsLimitedToAThousandLevels() {
        Trips<Link> trips = Trips.of(Link.class);
        for (int length : new int[] {Graph.MAX_TREE_DEPTH, Graph.MAX_TREE_DEPTH + 1, 1000}) {
            for (Link hit : trips.hits(chain(length))) {
                assertThat(hit.payload).containsExactly(length - 1);
            }
        }
        for (int length : new int[] {1001, 100_000}) {
            assertThatThrownBy(() -> trips.here.snapshot(chain(length)))
                    .isInstanceOf(UnstorableValueException.class)
                    .hasMessageContaining("1000 levels");
        }
    }

    @Test
    void aSetWhoseElementsBecameEqualIsUnstorable() {
        Node root = new Node("root");
        Node renamed = new Node("b");
        root.friends.addAll(List.of(new Node("a"), renamed));
        renamed.name = "a";
        assertThatThrownBy(() -> nodes.here.snapshot(root))
                .isInstanceOf(UnstorableValueException.class)
                .hasMessageContaining("hashCode");
    }
}
