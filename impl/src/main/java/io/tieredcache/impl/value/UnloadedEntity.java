package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A to-one association that was never loaded. Its stand-in is of a generated subclass whose methods all throw, except
 * the getter of an id that the provider knew. The subclass lives in the entity's own class loader and refers to nothing
 * of ours, so it goes when the application does.
 */
final class UnloadedEntity {
    private static final String SUFFIX = "$$NotLoaded";
    private static final String SUFFIX_WITH_ID = SUFFIX + "WithId";
    private static final List<String> WOVEN_READERS = List.of("$$_hibernate_read_", "_persistence_get_");

    private UnloadedEntity() {}

    static String message(String what) {
        return "This " + what + " was not loaded when its owner was cached, and a cached copy can't load it. "
                + "Fetch the association in the cached method, with JOIN FETCH or an entity graph.";
    }

    static boolean isStandIn(Class<?> type) {
        return type.isSynthetic() && type.getName().contains(SUFFIX);
    }

    static Object standIn(Class<?> entity, @Nullable Object id) {
        List<Field> ids = idFields(entity);
        boolean withId = ids.size() == 1 && Classes.boxed(ids.get(0).getType()).isInstance(id);
        try {
            Object standIn =
                    (Object) Handles.allocator(standInClass(entity, withId)).invokeExact();
            if (withId) {
                ids.get(0).set(standIn, id);
            }
            return standIn;
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }

    /** The state of a stand-in: its id, if it has one. */
    static List<Field> fieldsOf(Class<?> standIn) {
        return standIn.getName().endsWith(SUFFIX_WITH_ID) ? idFields(standIn.getSuperclass()) : List.of();
    }

    /** The name of the entity that a stand-in's class extends; any other name as it is. */
    static String entityName(String name) {
        int suffix = name.indexOf(SUFFIX);
        return suffix < 0 ? name : name.substring(0, suffix);
    }

    static @Nullable Class<?> standInNamed(String name, Class<?> entity) {
        boolean withId = name.equals(entity.getName() + SUFFIX_WITH_ID)
                && idFields(entity).size() == 1;
        return withId || name.equals(entity.getName() + SUFFIX) ? standInClass(entity, withId) : null;
    }

    private static List<Field> idFields(Class<?> entity) {
        List<Method> methods = methodsOf(entity);
        return Classes.fieldsOf(entity).stream()
                .filter(field -> Stream.concat(
                                Stream.of(field), methods.stream().filter(method -> isGetter(method, field)))
                        .anyMatch(member -> Classes.hasJpaAnnotation(member, "Id")
                                || Classes.hasJpaAnnotation(member, "EmbeddedId")))
                .toList();
    }

    private static boolean isGetter(Method method, Field field) {
        return method.getParameterCount() == 0
                && Stream.concat(Stream.of("", "get"), WOVEN_READERS.stream())
                        .anyMatch(prefix -> method.getName().equalsIgnoreCase(prefix + field.getName()));
    }

    private static List<Method> methodsOf(Class<?> entity) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> level = entity; level != null && level != Object.class; level = level.getSuperclass()) {
            methods.addAll(Arrays.asList(level.getDeclaredMethods()));
        }
        methods.removeIf(method -> Modifier.isStatic(method.getModifiers()));
        return methods;
    }

    private static Class<?> standInClass(Class<?> entity, boolean withId) {
        String name = entity.getName() + (withId ? SUFFIX_WITH_ID : SUFFIX);
        // Every model of the application shares the class, so the entity's class is the one lock they have in common.
        synchronized (entity) {
            try {
                MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(entity, MethodHandles.lookup());
                try {
                    return lookup.findClass(name);
                } catch (ClassNotFoundException e) {
                    return lookup.defineClass(generate(name, entity, withId));
                }
            } catch (IllegalAccessException e) {
                throw cannotGuard(entity, "is in a closed package");
            }
        }
    }

    private static byte[] generate(String name, Class<?> entity, boolean withId) {
        if (Modifier.isFinal(entity.getModifiers()) || entity.isSealed() || entity.isInterface()) {
            throw cannotGuard(entity, "can't be extended");
        }
        if (Classes.fieldsOf(entity).stream().anyMatch(field -> Modifier.isPublic(field.getModifiers()))) {
            throw cannotGuard(entity, "has public fields");
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
        writer.visit(Opcodes.V17, access, name.replace('.', '/'), null, Type.getInternalName(entity), null);
        MethodVisitor text = writer.visitMethod(Opcodes.ACC_PUBLIC, "toString", "()Ljava/lang/String;", null, null);
        text.visitLdcInsn(entity.getSimpleName() + " (not loaded)");
        text.visitInsn(Opcodes.ARETURN);
        text.visitMaxs(0, 0);
        Field id = withId ? idFields(entity).get(0) : null;
        Set<String> done = new HashSet<>(Set.of("toString()Ljava/lang/String;", "finalize()V"));
        for (Method method : methodsOf(entity)) {
            if (Modifier.isPrivate(method.getModifiers())
                    || isProviderPlumbing(method)
                    || (id != null && isGetter(method, id))) {
                continue;
            }
            if (Modifier.isFinal(method.getModifiers())) {
                throw cannotGuard(entity, "has the final method " + method.getName());
            }
            if (done.add(method.getName() + Type.getMethodDescriptor(method))) {
                addThrowing(writer, method, message(entity.getName()));
            }
        }
        return writer.toByteArray();
    }

    /** The woven readers are no plumbing: they replace direct field access, as in {@code other.name}. */
    private static boolean isProviderPlumbing(Method method) {
        String name = method.getName();
        return (name.startsWith("$$_hibernate_") || name.startsWith("_persistence_"))
                && WOVEN_READERS.stream().noneMatch(name::startsWith);
    }

    private static void addThrowing(ClassWriter writer, Method method, String message) {
        String exception = Type.getInternalName(IllegalStateException.class);
        int access = method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED);
        MethodVisitor code = writer.visitMethod(access, method.getName(), Type.getMethodDescriptor(method), null, null);
        code.visitTypeInsn(Opcodes.NEW, exception);
        code.visitInsn(Opcodes.DUP);
        code.visitLdcInsn(message);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, exception, "<init>", "(Ljava/lang/String;)V", false);
        code.visitInsn(Opcodes.ATHROW);
        code.visitMaxs(0, 0);
    }

    private static UnsupportedTypeException cannotGuard(Class<?> entity, String reason) {
        return new UnsupportedTypeException("a " + entity.getName()
                + " was never loaded, and would look empty since it " + reason + "; fetch it in the cached method");
    }
}
