package io.tieredcache.impl.key;

import io.tieredcache.impl.key.Frozen.Tuple;
import io.tieredcache.impl.types.Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * A record or plain class, as {@code (region=eu,page=2)}. The names keep two releases apart if one has reordered or
 * replaced a field.
 */
final class ObjectPart extends Part {
    private record Member(String label, MethodHandle getter, Part part) {}

    private final Class<?> type;
    private final List<Member> members = new ArrayList<>();

    ObjectPart(Class<?> type) {
        this.type = type;
    }

    /** Fields are added after construction, since they may lead back to this type. */
    void add(Field field, Part part) {
        StringBuilder label = new StringBuilder(members.isEmpty() ? "" : ",");
        KeyText.appendAtom(field.getName(), label);
        MethodHandle getter = Classes.getter(field).asType(MethodType.genericMethodType(1));
        members.add(new Member(label + "=", getter, part));
    }

    @Override
    Object freezePresent(Object value, Allowance allowance) {
        if (value.getClass() != type) {
            throw UnusableKeyException.wrongClass(type, value);
        }
        allowance.descend();
        Object[] items = new Object[members.size()];
        allowance.spend(items.length);
        try {
            for (int i = 0; i < items.length; i++) {
                Member member = members.get(i);
                items[i] = member.part.freeze((Object) member.getter.invokeExact(value), allowance);
            }
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
        allowance.ascend();
        return new Tuple(items);
    }

    @Override
    void writePresent(Object frozen, StringBuilder out) {
        out.append('(');
        for (int i = 0; i < members.size(); i++) {
            members.get(i).part.write(((Tuple) frozen).items[i], out.append(members.get(i).label));
        }
        out.append(')');
    }

    @Override
    Object readPresent(KeyText in) {
        in.allowance.descend();
        in.expect("(");
        Object[] items = new Object[members.size()];
        for (int i = 0; i < items.length; i++) {
            in.expect(members.get(i).label);
            items[i] = members.get(i).part.read(in);
        }
        in.expect(")");
        in.allowance.ascend();
        return new Tuple(items);
    }
}
