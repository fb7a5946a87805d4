package io.tieredcache.cdc.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.cdc.ChangeEvents;
import io.tieredcache.cdc.NotAppliedException;
import io.tieredcache.cdc.Receipt;
import io.tieredcache.fixtures.CdiNode;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damages sound messages at random. {@code -Dfuzz.seed} and {@code -Dfuzz.rounds} go further. */
class MessageFuzzIT {
    private static final long SEED = Long.getLong("fuzz.seed", 20270104);
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 20_000);
    private static final Pattern SCALAR = Pattern.compile("\"[^\"]*\"|-?\\d+|null|true|false");
    private static final List<String> VALUES = Stream.of(
                    "null",
                    "true",
                    "0",
                    "-1",
                    "1.5",
                    "1e400",
                    "-1e-400",
                    "9".repeat(30),
                    "9".repeat(2_000),
                    "[]",
                    "{}",
                    "[null]",
                    "[[]]",
                    "[{}]",
                    "''",
                    "'\\u0000'",
                    "'\\ud800'",
                    "'secret'",
                    "{'secret':1}",
                    "['secret']",
                    "'1e999999999'",
                    "'" + "x".repeat(70_000) + "'",
                    "{'scale':2147483647,'value':'AQ=='}",
                    "{'scale':'x','value':'!'}")
            .map(Samples::json)
            .toList();

    private final Random random = new Random(SEED);
    private final Logger logger = Logger.getLogger("io.tieredcache.cdc");
    private final List<String> sound = Stream.of(
                    MessagesIT.canalMessages(), MessagesIT.debeziumMessages(), MessagesIT.plainMessages())
            .flatMap(samples -> samples.map(sample -> (String) sample.get()[1]))
            .filter(Objects::nonNull)
            .filter(message -> message.length() > 4)
            .toList();

    @Test
    void everyMessageIsAppliedOrRefusedAndTheNextStillWorks() {
        logger.setLevel(Level.OFF);
        try (CdiNode node = CdiNode.with(Stamps.class)
                .set("tieredcache.cdc.cache.products", "product(id)")
                .set("tieredcache.cdc.cache.names", "product(name)")
                .set("tieredcache.cdc.cache.variants", "variant(product, size, day, gift)")
                .set("tieredcache.cdc.cache.listings", "listing(region, page)")
                .set("tieredcache.cdc.tag.brand", "brand(id)")
                .start()) {
            ChangeEvents events = node.bean(ChangeEvents.class);
            Entry unmapped = new Entry(() -> node.bean(Stamps.class).marker(1));
            int applied = 0;
            for (int round = 0; round < ROUNDS; round++) {
                applied += isApplied(events, damaged()) ? 1 : 0;
            }
            assertThat(applied).as("applied, of %d", ROUNDS).isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
            unmapped.assertKept();
            events.apply(Samples.json("{'tieredcache':1,'cache':'markers','key':1}"));
            unmapped.assertEvicted();
        } finally {
            logger.setLevel(null);
        }
    }

    private static boolean isApplied(ChangeEvents events, byte[] message) {
        try {
            Receipt receipt = events.apply(message);
            receipt.refusal()
                    .ifPresent(reason -> assertThat(reason).hasSizeLessThan(400).doesNotContain("\n"));
            return receipt.isApplied();
        } catch (NotAppliedException e) {
            assertThat(new String(message, UTF_8)).contains("\"durable\":true");
            return false;
        } catch (RuntimeException e) {
            throw new AssertionError("Seed " + SEED + ": " + new String(message, UTF_8), e);
        }
    }

    private byte[] damaged() {
        String text = pick(sound);
        for (int changes = random.nextInt(4); changes > 0; changes--) {
            List<MatchResult> scalars = SCALAR.matcher(text).results().toList();
            if (scalars.isEmpty()) {
                break;
            }
            MatchResult old = pick(scalars);
            String other = random.nextBoolean()
                    ? pick(VALUES)
                    : pick(SCALAR.matcher(pick(sound)).results().toList()).group();
            text = text.substring(0, old.start()) + other + text.substring(old.end());
        }
        byte[] bytes = text.getBytes(UTF_8);
        if (random.nextInt(4) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        return random.nextInt(20) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
