package io.tieredcache.impl.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes drafts as JSON. Records and beans are objects, containers are arrays, and maps are arrays of pairs, so no
 * user text is ever a member's name, and names that start with '@' are free to be marks.
 *
 * <p>Only the first object of a class spells its names out. Later ones are rows, arrays of their fields, which halves
 * what a reader has to parse.
 */
final class JsonWriter {
    /** Wraps a whole value that is no shallow tree. */
    static final String GRAPH = "@graph";

    static final String ID = "@id";
    static final String REF = "@ref";
    static final String TYPE = "@type";
    static final String VALUE = "@value";

    private final JsonGenerator out;
    private final Map<Draft, Integer> sharedIds = new HashMap<>();

    private final Set<Form> named = new HashSet<>();

    private JsonWriter(JsonGenerator out) {
        this.out = out;
    }

    static byte[] write(JsonFactory json, Slot slot, Object root, boolean tree, int maxBytes) throws IOException {
        ByteArrayOutputStream bytes = new LimitedBytes(maxBytes);
        try (JsonGenerator out = json.createGenerator(bytes)) {
            if (!tree) {
                out.writeStartObject();
                out.writeFieldName(GRAPH);
            }
            new JsonWriter(out).write(slot, root);
            if (!tree) {
                out.writeEndObject();
            }
        }
        return bytes.toByteArray();
    }

    /** Small, so that the JIT compiles it into its callers' loops. */
    private void write(Slot slot, @Nullable Object part) throws IOException {
        if (part == null) {
            out.writeNull();
        } else if (slot.usualFor(part) instanceof ScalarForm scalar) {
            scalar.write(part, out);
        } else {
            writeAny(slot, part);
        }
    }

    private void writeAny(Slot slot, Object part) throws IOException {
        Draft draft = part instanceof Draft taken ? taken : null;
        Integer id = draft != null && draft.shared ? sharedIds.get(draft) : null;
        if (id != null) {
            out.writeStartObject();
            out.writeNumberField(REF, id);
            out.writeEndObject();
            return;
        }
        Form form = draft == null ? slot.formOf(part) : draft.form;
        boolean tagged = !form.equals(slot.usual);
        boolean braces = tagged || (draft != null && draft.shared) || (form instanceof ObjectForm && named.add(form));
        if (braces) {
            open(form, draft, tagged);
        }
        if (draft == null) {
            ((Leaf) form).write(part, out);
        } else if (form instanceof Leaf leaf) {
            leaf.write(Objects.requireNonNull(draft.parts[0]), out);
        } else if (braces && form instanceof ObjectForm object) {
            writeFields(object, draft.parts);
        } else {
            writeElements((Composite) form, draft.parts);
        }
        if (braces) {
            out.writeEndObject();
        }
    }

    private void open(Form form, @Nullable Draft draft, boolean tagged) throws IOException {
        out.writeStartObject();
        if (draft != null && draft.shared) {
            sharedIds.put(draft, sharedIds.size() + 1);
            out.writeNumberField(ID, sharedIds.size());
        }
        if (tagged) {
            out.writeStringField(TYPE, form.tag);
        }
        if (!(form instanceof ObjectForm)) {
            out.writeFieldName(VALUE);
        }
    }

    private void writeFields(ObjectForm form, @Nullable Object[] parts) throws IOException {
        for (int i = 0; i < parts.length; i++) {
            out.writeFieldName(form.names[i]);
            write(form.slot(i), parts[i]);
        }
    }

    private void writeElements(Composite form, @Nullable Object[] parts) throws IOException {
        boolean paired = form.isPaired();
        out.writeStartArray();
        for (int i = 0; i < parts.length; i++) {
            if (paired && i % 2 == 0) {
                out.writeStartArray();
            }
            write(form.slot(i), parts[i]);
            if (paired && i % 2 == 1) {
                out.writeEndArray();
            }
        }
        out.writeEndArray();
    }

    /** The generator writes only whole buffers. */
    private static final class LimitedBytes extends ByteArrayOutputStream {
        private final int limit;

        LimitedBytes(int limit) {
            this.limit = limit;
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            if (length > limit - count) {
                throw new UnstorableValueException("it is larger than " + limit + " bytes as JSON", true);
            }
            super.write(bytes, offset, length);
        }
    }
}
