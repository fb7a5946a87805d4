package io.tieredcache.demo.bench;

import io.tieredcache.demo.site.MariaDatabase;
import io.tieredcache.demo.site.Site;
import io.tieredcache.demo.site.Tiers;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the servers have done. Processor times are in seconds. */
record Usage(
        Tiers tiers,
        long queries,
        long redisCommands,
        double cpuOfA,
        double cpuOfB,
        double redisCpu,
        double databaseCpu) {

    static Usage of(Site site, MariaDatabase database) {
        String info = site.redis().admin().info("stats");
        return new Usage(
                Tiers.of(site.nodes()),
                database.queries(),
                (long) field(info, "total_commands_processed"),
                seconds(site.a().server().cpuTime()),
                seconds(site.b().server().cpuTime()),
                redisCpu(site),
                seconds(database.cpuTime()));
    }

    static double redisCpu(Site site) {
        String info = site.redis().admin().info("cpu");
        return field(info, "used_cpu_sys") + field(info, "used_cpu_user");
    }

    Usage since(Usage earlier) {
        return new Usage(
                tiers.since(earlier.tiers),
                queries - earlier.queries,
                redisCommands - earlier.redisCommands,
                cpuOfA - earlier.cpuOfA,
                cpuOfB - earlier.cpuOfB,
                redisCpu - earlier.redisCpu,
                databaseCpu - earlier.databaseCpu);
    }

    private static double field(String info, String name) {
        Matcher line = Pattern.compile("(?m)^" + name + ":([\\d.]+)").matcher(info);
        if (!line.find()) {
            throw new IllegalStateException("Redis's INFO has no " + name);
        }
        return Double.parseDouble(line.group(1));
    }

    private static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }
}
