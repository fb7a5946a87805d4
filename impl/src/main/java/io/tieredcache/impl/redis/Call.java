package io.tieredcache.impl.redis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Commands for one slot, and once {@link Redis#run} has returned, what came of them. */
public final class Call<T> {
    final int slot;
    final List<Command> commands;
    private final Decoder<T> decoder;
    private @Nullable Long replicaAsOf;
    private @Nullable T result;

    private @Nullable T onWrongType;
    private boolean sentAgain;

    /** Turns replies into a result. */
    interface Decoder<T> {
        T decode(List<Object> replies, Server from);
    }

    Call(int slot, Decoder<T> decoder, Command... commands) {
        this.slot = slot;
        this.decoder = decoder;
        this.commands = List.of(commands);
    }

    /** Lets a replica answer that is known to have every write up to that {@link System#nanoTime()}. */
    public Call<T> orFromReplica(long asOf) {
        replicaAsOf = asOf;
        return this;
    }

    /** Null if Redis could not be reached or refused; the commands may have run all the same. */
    public @Nullable T result() {
        return result;
    }

    /** Whether it was refused at first, and so may have run after calls that stood behind it. */
    public boolean wasSentAgain() {
        return sentAgain;
    }

    void sendsAgain() {
        sentAgain = true;
    }

    @Nullable
    Long replicaAsOf() {
        return replicaAsOf;
    }

    static Call<Boolean> yesOrNo(Address address, Command script) {
        return new Call<>(address.slot(), (replies, from) -> (Long) replies.get(0) == 1, script);
    }

    /** Sets the result for a key that somebody has given another type. */
    Call<T> orOnWrongType(T none) {
        onWrongType = none;
        return this;
    }

    void foundWrongType() {
        result = onWrongType;
    }

    void answer(List<Object> replies, Server from) {

        result = decoder.decode(replies, from);
    }
}
