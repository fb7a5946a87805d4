package io.tieredcache.impl.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tieredcache.impl.types.Heap;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link JsonWriter} wrote, and trusts none of it. A shallow tree is assembled as it is read; anything else
 * is read into drafts. No size is ever taken from the input, so memory follows the input's own length.
 */
final class JsonReader {
    private static final byte[] GRAPH_START = ("{\"" + JsonWriter.GRAPH + '"').getBytes(StandardCharsets.UTF_8);

    final Graph graph = new Graph();

    /** Whether a tree that was assembled at once has nothing mutable. */
    boolean immutable = true;

    private final JsonParser in;
    private final List<Draft> byId = new ArrayList<>();
    private int depth;

    JsonReader(JsonParser in) {
        this.in = in;
    }

    static boolean isGraph(byte[] bytes, int offset, int length) {
        return length > GRAPH_START.length
                && Arrays.equals(bytes, offset, offset + GRAPH_START.length, GRAPH_START, 0, GRAPH_START.length);
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new DamagedValueException(otherwise);
        }
    }

    /** The whole input's value, or its draft. */
    Object readRoot(Slot slot, boolean tree) throws IOException {
        graph.tree = tree;
        if (!tree) {
            in.nextToken();
            in.nextToken();
        }
        Object root = read(slot, in.nextToken());
        require((tree || in.nextToken() == JsonToken.END_OBJECT) && in.nextToken() == null, "more follows the value");
        if (root == null) {
            throw new DamagedValueException("the value is null");
        }
        return root;
    }

    /** Small, so that the JIT compiles it into its callers' loops. */
    private @Nullable Object read(Slot slot, @Nullable JsonToken token) throws IOException {
        return slot.usual instanceof ScalarForm scalar
                        && token != JsonToken.START_OBJECT
                        && token != JsonToken.VALUE_NULL
                ? readLeaf(slot, scalar, false)
                : readAny(slot, token);
    }

    private @Nullable Object readAny(Slot slot, @Nullable JsonToken token) throws IOException {
        if (token == JsonToken.START_OBJECT) {
            return readBraces(slot);
        }
        if (token == JsonToken.VALUE_NULL) {
            require(!slot.primitive, "a primitive is null");
            return null;
        }
        if (token == JsonToken.START_ARRAY && slot.usual instanceof ObjectForm usual) {
            return readObject(usual, false, false);
        }
        return readBare(slot, usualForm(slot), false);
    }

    private static Form usualForm(Slot slot) {
        Form usual = slot.usual;
        if (usual == null) {
            throw new DamagedValueException("a value of " + slot.type + " lacks its class");
        }
        return usual;
    }

    private Object readBraces(Slot slot) throws IOException {
        // Comparing with the expected name is quicker than looking a name up.
        if (slot.usual instanceof ObjectForm usual && usual.names.length > 0) {
            if (in.nextFieldName(usual.names[0])) {
                return readObject(usual, true, false);
            }
        } else {
            in.nextToken();
        }
        String name = in.hasToken(JsonToken.FIELD_NAME) ? in.currentName() : null;
        boolean shared = false;
        Form form = null;
        if (name != null && name.startsWith("@")) {
            if (name.equals(JsonWriter.REF)) {
                return readReference(slot);
            }
            shared = name.equals(JsonWriter.ID);
            if (shared) {
                require(!graph.tree && in.nextIntValue(0) == byId.size() + 1, "an id is out of order");
                name = in.nextFieldName();
            }
            if (JsonWriter.TYPE.equals(name)) {
                require(in.nextToken() == JsonToken.VALUE_STRING, "a type has no name");
                form = slot.formTagged(in.getText());
                name = in.nextFieldName();
            }
        }
        form = form == null ? usualForm(slot) : form;
        if (form instanceof ObjectForm object) {
            require(
                    object.names.length == 0
                            ? name == null
                            : object.names[0].getValue().equals(name),
                    "a field is missing");
            return readObject(object, true, shared);
        }
        require(JsonWriter.VALUE.equals(name), "a marked value is missing");
        in.nextToken();
        Object value = readBare(slot, form, shared);
        require(in.nextToken() == JsonToken.END_OBJECT, "a marked value has more members");
        return value;
    }

    private Draft readReference(Slot slot) throws IOException {
        int id = in.nextIntValue(0);
        require(id > 0 && id <= byId.size() && in.nextToken() == JsonToken.END_OBJECT, "a reference leads nowhere");
        Draft draft = byId.get(id - 1);
        require(slot.admits(draft.form), "a reference leads to another type");
        return draft;
    }

    /** Reads a row, or the members of an object whose first name has been read. */
    private Object readObject(ObjectForm form, boolean named, boolean shared) throws IOException {
        int size = form.names.length;
        Draft draft = begin(form, shared);
        Object value;
        if (draft == null && size <= Handles.MOST_ARGUMENTS) {
            value = leave(form, size, form.read(this, named));
        } else {
            @Nullable Object[] parts = new Object[size];
            for (int i = 0; i < size; i++) {
                parts[i] = nextPart(form.nameAhead(i, named), form.slot(i));
            }
            value = end(form, draft, parts);
        }
        JsonToken last = named && size == 0 ? in.currentToken() : in.nextToken();
        require(last == (named ? JsonToken.END_OBJECT : JsonToken.END_ARRAY), "a field is unknown");
        return value;
    }

    /** Reads a field, after its name if one is given. The three below do the same in a tree, for the commonest types. */
    @Nullable
    Object nextPart(@Nullable SerializedString name, Slot slot) throws IOException {
        return read(slot, next(name));
    }

    long nextLong(@Nullable SerializedString name, Slot unused) throws IOException {
        next(name);
        return ScalarForm.integer(in).getLongValue();
    }

    int nextInt(@Nullable SerializedString name, Slot unused) throws IOException {
        next(name);
        return ScalarForm.integer(in).getIntValue();
    }

    @Nullable
    String nextString(@Nullable SerializedString name, Slot slot) throws IOException {
        JsonToken token = next(name);
        if (token != JsonToken.VALUE_STRING) {
            return (String) read(slot, token);
        }
        String text = in.getText();
        graph.heapBytes += Heap.ofString(text);
        return text;
    }

    private @Nullable JsonToken next(@Nullable SerializedString name) throws IOException {
        require(name == null || in.nextFieldName(name), "a field is missing");
        return in.nextToken();
    }

    private Object readBare(Slot slot, Form form, boolean shared) throws IOException {
        if (form instanceof Leaf leaf) {
            return readLeaf(slot, leaf, shared);
        }
        require(in.isExpectedStartArrayToken() && !(form instanceof ObjectForm), "a value has the wrong form");
        return readElements((Composite) form, shared);
    }

    private Object readLeaf(Slot slot, Leaf leaf, boolean shared) throws IOException {
        Object value = leaf.read(in);
        if (graph.tree) {
            graph.weigh(slot, leaf, value);
            immutable &= slot.frozen || !leaf.isMutable();
            return value;
        }
        Object part = graph.add(slot, leaf, value);
        if (shared) {
            byId.add((Draft) part);
        }
        return part;
    }

    private Object readElements(Composite form, boolean shared) throws IOException {
        Draft draft = begin(form, shared);
        List<@Nullable Object> parts = new ArrayList<>();
        for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
            if (form.isPaired()) {
                require(token == JsonToken.START_ARRAY, "a map's entry is no pair");
                parts.add(read(form.slot(0), in.nextToken()));
                parts.add(read(form.slot(1), in.nextToken()));
                require(in.nextToken() == JsonToken.END_ARRAY, "a map's entry is no pair");
            } else {
                parts.add(read(form.slot(parts.size()), token));
            }
        }
        return end(form, draft, parts.toArray());
    }

    private @Nullable Draft begin(Composite form, boolean shared) {
        require(++depth <= (graph.tree ? Graph.MAX_TREE_DEPTH : Graph.MAX_DEPTH), "it nests too deeply");
        if (graph.tree) {
            return null;
        }
        Draft draft = new Draft(form);
        if (shared) {
            byId.add(draft);
        }
        return draft;
    }

    private Object end(Composite form, @Nullable Draft draft, @Nullable Object[] parts) {
        if (draft != null) {
            depth--;
            return graph.finish(draft, parts);
        }
        return leave(form, parts.length, checked(form, form.assembleChecked(null, parts), parts));
    }

    static Object checked(Composite form, Object built, @Nullable Object[] parts) {
        require(form.holds(built, parts), "a record or collection does not hold what was written");
        return built;
    }

    private Object leave(Composite form, int size, Object built) {
        depth--;
        graph.heapBytes += form.weigh(size);
        immutable &= !form.isMutable();
        return built;
    }
}
