package io.tieredcache.impl.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tieredcache.impl.types.Heap;
import io.tieredcache.impl.types.Scalar;
import java.io.IOException;
import java.util.Map;

/** A primitive, enum or JDK value: a JSON number or boolean where that is exact, otherwise a string. */
final class ScalarForm extends Leaf {
    private enum Json {
        STRING,
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        TEXT
    }

    private static final Map<Class<?>, Json> NATIVE = Map.of(
            String.class, Json.STRING,
            Boolean.class, Json.BOOLEAN,
            Byte.class, Json.BYTE,
            Short.class, Json.SHORT,
            Integer.class, Json.INT,
            Long.class, Json.LONG,
            Float.class, Json.FLOAT,
            Double.class, Json.DOUBLE);

    private final Scalar scalar;
    private final Json json;

    ScalarForm(Scalar scalar) {
        super(scalar.type(), scalar.type().getName());
        this.scalar = scalar;
        this.json = NATIVE.getOrDefault(scalar.type(), Json.TEXT);
    }

    @Override
    boolean isMutable() {
        return scalar.copier() != null;
    }

    @Override
    Object copy(Object value) {
        return scalar.copy(value);
    }

    @Override
    long weigh(Object value) {
        return json == Json.STRING
                ? Heap.ofString((String) value)
                : scalar.weight().applyAsLong(value);
    }

    @Override
    boolean same(Object one, Object other) {
        return scalar.keyable() ? one.equals(other) : text(one).equals(text(other));
    }

    @Override
    void write(Object value, JsonGenerator out) throws IOException {
        switch (json) {
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case BYTE, SHORT, INT, LONG -> out.writeNumber(((Number) value).longValue());
            // Jackson writes NaN and the infinities as strings.
            case FLOAT -> out.writeNumber((Float) value);
            case DOUBLE -> out.writeNumber((Double) value);
            case STRING -> out.writeString((String) value);
            case TEXT -> out.writeString(text(value));
        }
    }

    private String text(Object value) {
        try {
            return scalar.format().apply(value);
        } catch (IllegalArgumentException e) {
            throw new UnstorableValueException(String.valueOf(e.getMessage()));
        }
    }

    @Override
    Object read(JsonParser in) throws IOException {
        if (in.currentToken() == JsonToken.VALUE_STRING) {
            JsonReader.require(json == Json.STRING || json.compareTo(Json.FLOAT) >= 0, "a string is out of place");
            return json == Json.STRING ? in.getText() : scalar.parse().apply(in.getText());
        }
        return switch (json) {
            case BOOLEAN -> in.getBooleanValue();
            case BYTE -> integer(in).getByteValue();
            case SHORT -> integer(in).getShortValue();
            case INT -> integer(in).getIntValue();
            case LONG -> integer(in).getLongValue();
            case FLOAT -> in.getFloatValue();
            case DOUBLE -> in.getDoubleValue();
            case STRING, TEXT -> throw new DamagedValueException("a string is missing");
        };
    }

    static JsonParser integer(JsonParser in) {
        JsonReader.require(in.currentToken() == JsonToken.VALUE_NUMBER_INT, "an integer is missing");
        return in;
    }
}
