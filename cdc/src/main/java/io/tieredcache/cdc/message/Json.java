package io.tieredcache.cdc.message;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import io.tieredcache.cdc.mapping.Cells;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a message into {@link Fields}, lists and the values that {@link Cells} takes. */
final class Json {
    static final int DEEPEST = 64;

    /** Past this, a number with a fraction or an exponent may have been rounded on its way. */
    private static final double EXACT_BELOW = 1e15;

    private static final int MOST_DIGITS = 100;

    /** Its pool would keep buffers in the listener's threads, and with them the application's class loader. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonParser parser;
    private final int mostValues;
    private int values;

    private Json(JsonParser parser, int mostValues) {
        this.parser = parser;
        this.mostValues = mostValues;
    }

    /** Gives null for no text, and for {@code null}. */
    static @Nullable Object read(String text, int mostValues) {
        try (JsonParser parser = FACTORY.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            try {
                Object root = parser.nextToken() == null ? null : new Json(parser, mostValues).value(0);
                if (parser.nextToken() != null) {
                    throw new RefusalException("it holds more than one JSON value");
                }
                return root;
            } catch (JsonProcessingException mayQuoteValues) {
                throw new RefusalException("it is not JSON, or repeats a name, near character "
                        + parser.currentLocation().getCharOffset());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonGenerator generator(Writer out) throws IOException {
        return FACTORY.createGenerator(out);
    }

    private @Nullable Object value(int depth) throws IOException {
        if (++values > mostValues) {
            throw new RefusalException(
                    "it has more than " + mostValues + " values; raise tieredcache.cdc.messages.max-size", true);
        }
        if (depth == DEEPEST && parser.currentToken().isStructStart()) {
            throw new RefusalException("it is nested more than " + DEEPEST + " levels deep");
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> fields = new HashMap<>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    String name = parser.currentName();
                    parser.nextToken();
                    fields.put(name, value(depth + 1));
                }
                yield new Fields(fields);
            }
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(value(depth + 1));
                }
                yield elements;
            }
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private Object number() throws IOException {
        if (parser.getTextLength() <= MOST_DIGITS) {
            if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT) {
                return parser.getDecimalValue();
            }
            double number = parser.getDoubleValue();
            if (Math.abs(number) < EXACT_BELOW) {
                return BigDecimal.valueOf(number).stripTrailingZeros();
            }
        }
        return new Cells.Opaque("a very large number");
    }
}
