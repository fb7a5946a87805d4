package io.tieredcache.impl.redis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Which servers hold which slots. Outside a cluster, one group holds them all. */
final class SlotMap {
    static final int SLOTS = 16384;

    private final @Nullable Group[] owners = new Group[SLOTS];
    private final List<Range> ranges;
    private final List<Group> groups;
    private final Set<HostAndPort> primaries;

    record Group(HostAndPort primary, List<HostAndPort> replicas) {}

    record Range(int first, int last, Group group) {}

    SlotMap(List<Range> ranges) {
        Set<Group> distinct = new LinkedHashSet<>();
        for (Range range : ranges) {
            Arrays.fill(owners, range.first(), range.last() + 1, range.group());
            distinct.add(range.group());
        }
        this.ranges = ranges;
        this.groups = List.copyOf(distinct);
        this.primaries = groups.stream().map(Group::primary).collect(Collectors.toUnmodifiableSet());
    }

    static List<Range> whole(Group group) {
        return List.of(new Range(0, SLOTS - 1, group));
    }

    @Nullable
    Group owner(int slot) {
        return owners[slot];
    }

    List<Range> ranges() {
        return ranges;
    }

    List<Group> groups() {
        return groups;
    }

    Set<HostAndPort> primaries() {
        return primaries;
    }

    List<HostAndPort> members() {
        List<HostAndPort> members = new ArrayList<>();
        for (Group group : groups) {
            members.add(group.primary());
            members.addAll(group.replicas());
        }
        return members;
    }
}
