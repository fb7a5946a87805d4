package io.tieredcache.cdc.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.cdc.ChangeEvents;
import io.tieredcache.cdc.NotAppliedException;
import io.tieredcache.cdc.Receipt;
import io.tieredcache.cdc.mapping.Evictions;
import io.tieredcache.cdc.mapping.Rules;
import io.tieredcache.cdc.mapping.Warnings;
import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.engine.Node;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a message's format, and sees its evictions through. */
public final class Inbox implements ChangeEvents {
    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);

    /** Bounds the heap that a message of tiny values takes. Real ones have 10 bytes or more for each. */
    private static final int BYTES_PER_VALUE = 8;

    private final Node node;
    private final Rules rules;
    private final PlainFormat plain;
    private final Warnings warnings;
    private final int maxBytes;
    private final Duration wait;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final LongAdder applied = new LongAdder();
    private final LongAdder refused = new LongAdder();

    public Inbox(Node node, CacheDirectory directory, Rules rules, Warnings warnings, int maxBytes, Duration wait) {
        this.node = node;
        this.rules = rules;
        this.plain = new PlainFormat(node, directory);
        this.warnings = warnings;
        this.maxBytes = maxBytes;
        this.wait = wait;
    }

    @Override
    public Receipt apply(@Nullable String json) {
        return receive(() -> {
            if (json != null && json.length() > maxBytes / 3) {
                requireSize(json.length() > maxBytes ? json.length() : json.getBytes(UTF_8).length);
            }
            return json == null ? "" : json;
        });
    }

    @Override
    public Receipt apply(byte @Nullable [] json) {
        return receive(() -> {
            byte[] bytes = json == null ? new byte[0] : json;
            requireSize(bytes.length);
            try {
                return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            } catch (CharacterCodingException e) {
                throw new RefusalException("it is not UTF-8; TieredCache reads JSON, not Avro or Protobuf");
            }
        });
    }

    @Override
    public Receipt refuse(String reason) {
        refused.increment();
        warnings.log("Refused a change message: " + reason + ".");
        return new Receipt(Optional.of(reason));
    }

    @Override
    public int maxBytes() {
        return maxBytes;
    }

    public long appliedCount() {
        return applied.sum();
    }

    public long refusedCount() {
        return refused.sum();
    }

    public void close() {
        closed.countDown();
    }

    private Receipt receive(Supplier<String> body) {
        Evictions evictions = new Evictions();
        try {
            read(Json.read(body.get(), maxBytes / BYTES_PER_VALUE), evictions);
        } catch (RefusalException e) {
            if (e.tooLarge && !rules.all().isEmpty()) {
                rules.uncertain(rules.all(), evictions, "its message is too large to read");
                seeThrough(evictions);
            }
            return refuse(String.valueOf(e.getMessage()));
        } catch (PlainFormat.ForAnotherReleaseException e) {
            throw new NotAppliedException("A durable eviction is left to a node of its own release: " + e.getMessage());
        }
        seeThrough(evictions);
        applied.increment();
        return new Receipt(Optional.empty());
    }

    private void read(@Nullable Object root, Evictions evictions) {
        if (root == null) {
            return;
        }
        Fields message = root instanceof Fields fields ? fields : Fields.NONE;
        if (PlainFormat.recognizes(message)) {
            plain.read(message, evictions);
        } else if (CanalFormat.recognizes(message)) {
            CanalFormat.read(message, rules, evictions);
        } else if (DebeziumFormat.recognizes(message)) {
            DebeziumFormat.read(message, rules, evictions);
        } else {
            throw new RefusalException("it is not an object in Canal's flat format (\"type\", \"isDdl\"), Debezium's"
                    + " (\"op\", \"source\") or TieredCache's (\"tieredcache\":1)");
        }
    }

    /** Waits, since a broker that redelivers at once would use up its attempts within a short outage. */
    private void seeThrough(Evictions evictions) {
        long deadline = System.nanoTime() + wait.toNanos();
        try {
            while (closed.getCount() > 0) {
                if (evictions.applyTo(node)) {
                    return;
                }
                if (System.nanoTime() - deadline >= 0) {
                    throw new NotAppliedException("Redis has not acknowledged the message's evictions within "
                            + wait.toMillis() + " ms (tieredcache.cdc.messages.wait)");
                }
                if (closed.await(RETRY_PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NotAppliedException("The listener was interrupted", e);
        }
        throw new NotAppliedException("The application has stopped");
    }

    private void requireSize(int bytes) {
        if (bytes > maxBytes) {
            throw new RefusalException(
                    "it is larger than " + maxBytes + " bytes; raise tieredcache.cdc.messages.max-size", true);
        }
    }
}
