package io.tieredcache.impl.redis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/** Asks all sentinels, and believes the one that knows of the latest failover. */
final class SentinelDiscovery implements Discovery {
    private final List<HostAndPort> addresses;
    private final Links sentinels;
    private final String primaryName;
    private final List<Command> questions = new ArrayList<>();
    private final Trouble trouble;

    SentinelDiscovery(
            List<HostAndPort> addresses, Links sentinels, String primaryName, boolean withReplicas, Trouble trouble) {
        this.addresses = addresses;
        this.sentinels = sentinels;
        this.primaryName = primaryName;
        this.trouble = trouble;
        // During a failover, only the second of these names the promoted replica.
        questions.add(Command.of(Protocol.Command.SENTINEL, "MASTER", primaryName));
        questions.add(Command.of(Protocol.Command.SENTINEL, "GET-MASTER-ADDR-BY-NAME", primaryName));
        if (withReplicas) {
            questions.add(Command.of(Protocol.Command.SENTINEL, "REPLICAS", primaryName));
        }
    }

    @Override
    public List<SlotMap.Range> discover() {
        List<SlotMap.Range> latest = List.of();
        long latestEpoch = -1;
        for (HostAndPort address : addresses) {
            Link.Replies replies = sentinels.to(address).exchange(questions);
            if (replies == null) {
                continue;
            }
            List<Object> values = replies.values();
            if (values.stream()
                            .filter(value -> value instanceof RuntimeException)
                            .findFirst()
                            .orElse(null)
                    instanceof RuntimeException refusal) {
                trouble.began(address, "sentinel " + address + " can't tell where \"" + primaryName + "\" is", refusal);
                continue;
            }
            trouble.ended(address);
            long epoch = Long.parseLong(fields(values.get(0)).getOrDefault("config-epoch", "0"));
            if (epoch > latestEpoch) {
                latestEpoch = epoch;
                latest = SlotMap.whole(group(values));
            }
        }
        return latest;
    }

    @Override
    public List<HostAndPort> informants() {
        return List.of();
    }

    private static SlotMap.Group group(List<Object> values) {
        List<?> named = (List<?>) values.get(1);
        HostAndPort primary = new HostAndPort(Bytes.text(named.get(0)), Integer.parseInt(Bytes.text(named.get(1))));
        List<?> replicas = values.size() > 2 ? (List<?>) values.get(2) : List.of();
        return new SlotMap.Group(
                primary,
                replicas.stream()
                        .map(SentinelDiscovery::fields)
                        .filter(replica -> !replica.getOrDefault("flags", "").contains("down"))
                        .map(replica -> new HostAndPort(replica.get("ip"), Integer.parseInt(replica.get("port"))))
                        .filter(replica -> !replica.equals(primary))
                        .toList());
    }

    private static Map<String, String> fields(Object reply) {
        List<?> pairs = (List<?>) reply;
        Map<String, String> fields = new HashMap<>();
        for (int i = 0; i + 1 < pairs.size(); i += 2) {
            fields.put(Bytes.text(pairs.get(i)), Bytes.text(pairs.get(i + 1)));
        }
        return fields;
    }
}
