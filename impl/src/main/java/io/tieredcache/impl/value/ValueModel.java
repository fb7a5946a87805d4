package io.tieredcache.impl.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.ResolvedType;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies, encodes and decodes the values of one declared type. Thread-safe.
 *
 * <p>A result is taken apart into {@link Draft}s, from which its private copy is built and checked. Whether that copy
 * is a shallow tree is a property of the value, not of its type: a tree is copied by plain recursion, and anything else
 * by the {@link Plan} that was made along with it.
 */
public final class ValueModel {
    private static final int POOLED_BUFFERS = 16;
    private static final int MAX_NAME_LENGTH = 1024;

    private final Slot root;
    private final String shape;
    private final boolean holdsEntities;
    private final JsonFactory json = newJsonFactory();
    private final Cache<Object, Plan> plans =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();
    private volatile boolean anyPlans;

    private ValueModel(Slot root) {
        Shape description = new Shape();
        description.add(root);
        this.root = root;
        this.shape = description.fingerprint();
        this.holdsEntities = description.holdsEntities();
    }

    /**
     * The model for a method's return type.
     *
     * @param applicationLoader finds the subclasses that stored values name
     * @throws IllegalArgumentException if the type shows that its values can't be stored faithfully
     */
    public static ValueModel of(Type type, ClassLoader applicationLoader) {
        try {
            Type boxed = type instanceof Class<?> plain ? Classes.boxed(plain) : type;
            return new ValueModel(new SlotResolver(applicationLoader).slot(ResolvedType.of(boxed)));
        } catch (UnsupportedTypeException e) {
            throw new IllegalArgumentException(type.getTypeName() + " can't be cached: " + e.getMessage(), e);
        }
    }

    /** Jackson's default buffers are thread-local, and would keep the application's class loader after undeploy. */
    private static JsonFactory newJsonFactory() {
        return new JsonFactoryBuilder()
                .recyclerPool(JsonRecyclerPools.newBoundedPool(POOLED_BUFFERS))
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                // Capture and JsonReader limit the nesting, and the engine limits the size.
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(MAX_NAME_LENGTH)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    /** A fingerprint that changes when a reachable field is added, removed, renamed or retyped. */
    public String shape() {
        return shape;
    }

    /** Whether the declared type can reach a JPA entity. */
    public boolean holdsEntities() {
        return holdsEntities;
    }

    /**
     * A private deep copy of a result.
     *
     * @throws UnstorableValueException if no copy would be faithful
     */
    public Snapshot snapshot(Object value) {
        try {
            Capture capture = new Capture();
            Object taken = capture.take(root, value);
            return build(taken, capture.graph, new Snapshot.Origin(taken, capture.graph.tree));
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            throw unstorable(e);
        }
    }

    private Snapshot build(Object taken, Graph graph, Snapshot.@Nullable Origin origin) {
        if (!(taken instanceof Draft draft)) {
            return new Snapshot(taken, true, graph.heapBytes, origin);
        }
        Build build = Build.of(graph);
        long heapBytes = graph.heapBytes;
        if (!graph.tree) {
            Plan plan = build.plan();
            anyPlans = true;
            plans.put(build.root(), plan);
            heapBytes += plan.heapBytes();
        }
        return new Snapshot(build.root(), draft.immutable, heapBytes, origin);
    }

    /**
     * What {@link #snapshot} gave, as JSON.
     *
     * @throws UnstorableValueException past {@code maxBytes}, or if some value has no exact text
     */
    public byte[] encode(Snapshot snapshot, int maxBytes) {
        Snapshot.Origin origin = Objects.requireNonNull(snapshot.origin());
        try {
            return JsonWriter.write(json, root, origin.root(), origin.tree(), maxBytes);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw unstorable(e);
        }
    }

    /** Keeps only the class of a foreign exception, whose message may hold values. */
    private static UnstorableValueException unstorable(Throwable thrown) {
        if (thrown instanceof UnstorableValueException own) {
            return own;
        }
        return new UnstorableValueException(
                thrown instanceof UnsupportedTypeException
                        ? String.valueOf(thrown.getMessage())
                        : "copying it threw " + thrown.getClass().getName());
    }

    /**
     * The snapshot that {@link #encode} wrote.
     *
     * @throws DamagedValueException for any other input
     */
    public Snapshot decode(byte[] bytes, int offset, int length) {
        try (JsonParser in = json.createParser(text(bytes, offset, length))) {
            boolean tree = !JsonReader.isGraph(bytes, offset, length);
            JsonReader reader = new JsonReader(in);
            Object read = reader.readRoot(root, tree);
            Snapshot snapshot = tree
                    ? new Snapshot(read, reader.immutable, reader.graph.heapBytes)
                    : build(read, reader.graph, null);
            JsonReader.require(!Providers.isUnloaded(snapshot.value()), "the value itself was never loaded");
            return snapshot;
        } catch (DamagedValueException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            throw new DamagedValueException("reading it threw " + e.getClass().getName());
        }
    }

    /** The JDK decodes many bytes at a time, and from characters Jackson takes texts and numbers without a copy. */
    private static String text(byte[] bytes, int offset, int length) throws CharacterCodingException {
        String text = new String(bytes, offset, length, UTF_8);
        // This character also stands in for bad bytes, which only the slower decoder refuses.
        return text.indexOf('\uFFFD') < 0
                ? text
                : UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(bytes, offset, length))
                        .toString();
    }

    /** A fresh copy of a {@link Snapshot#value()} of this model, which shares its immutable parts. */
    public Object copy(Object stored) {
        Plan plan = anyPlans ? plans.getIfPresent(stored) : null;
        return plan != null ? plan.copy(stored) : Objects.requireNonNull(root.copy(stored));
    }
}
