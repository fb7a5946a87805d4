package io.tieredcache.cdc.message;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tieredcache.impl.engine.Journal;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a transaction's evictions as messages. Each is sent as it is asked for: transaction managers differ in whether a
 * resource may still join once the commit has begun.
 */
public final class Outbox implements Journal {
    /** Tags are split among messages, so that none comes near the listener's limit. */
    private static final int MOST_CHARACTERS = 32 << 10;

    private final Consumer<String> sender;

    public Outbox(Consumer<String> sender) {
        this.sender = sender;
    }

    @Override
    public void willEvict(String cache, @Nullable String keyText) {
        send(PlainFormat.CACHE, cache, keyText == null ? List.of() : List.of(keyText));
    }

    @Override
    public void willEvictTags(String name, Collection<String> tags) {
        List<String> some = new ArrayList<>();
        int characters = 0;
        for (String tag : tags) {
            if (characters > MOST_CHARACTERS) {
                send(PlainFormat.TAG, name, some);
                some.clear();
                characters = 0;
            }
            some.add(tag);
            characters += tag.length();
        }
        if (!some.isEmpty()) {
            send(PlainFormat.TAG, name, some);
        }
    }

    /** No texts stand for all. */
    private void send(String kind, String name, List<String> texts) {
        StringWriter message = new StringWriter();
        try (JsonGenerator json = Json.generator(message)) {
            json.writeStartObject();
            json.writeNumberField(PlainFormat.VERSION, 1);
            json.writeBooleanField(PlainFormat.DURABLE, true);
            json.writeStringField(kind, name);
            if (texts.isEmpty()) {
                json.writeBooleanField(PlainFormat.ALL, true);
            } else {
                json.writeFieldName(PlainFormat.TEXTS);
                json.writeArray(texts.toArray(String[]::new), 0, texts.size());
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        sender.accept(message.toString());
    }
}
