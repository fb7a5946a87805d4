package io.tieredcache.impl.redis;

import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.Rawable;

/** One command. It is put into bytes by its caller, so that the thread that sends for all has less to do. */
final class Command {
    /** A script holds Redis up while it runs, and a large value gains nothing from company. */
    private static final int MOST_MERGED_BYTES = 16 << 10;

    /** Each call's entry is copied into the script, whatever its size. */
    private static final int MOST_MERGED_CALLS = 32;

    private static final int MOST_MERGED_READS = 256;
    private static final byte[][] NO_KEYS = {};

    private final Protocol.Command name;
    private final @Nullable Script script;
    private final byte[][] keys;
    private final byte[][] arguments;

    /** Whether the script takes any number of calls end to end, as {@code calls.lua} describes. */
    private final boolean repeatable;

    /** Commands of one group can go as one, with a list of their replies. 0 is none. */
    final int group;

    @SuppressWarnings("EnumOrdinal") // any number that tells the scripts apart will do
    private Command(
            Protocol.Command name, @Nullable Script script, byte[][] keys, byte[][] arguments, boolean repeatable) {
        this.name = name;
        this.script = script;
        this.keys = keys;
        this.arguments = arguments;
        this.repeatable = repeatable;
        if (script != null && repeatable && name == Protocol.Command.EVALSHA && size(arguments) <= MOST_MERGED_BYTES) {
            this.group = (script.ordinal() + 1) << Byte.SIZE | keys.length;
        } else {
            this.group = name == Protocol.Command.GET ? 1 : 0;
        }
    }

    static Command of(Protocol.Command name, Object... arguments) {
        return new Command(name, null, NO_KEYS, bytes(arguments), false);
    }

    static Command script(Script script, List<String> keys, Object... arguments) {
        return new Command(Protocol.Command.EVALSHA, script, bytes(keys.toArray()), bytes(arguments), false);
    }

    /** One call of a script that takes many, each with as many arguments. */
    static Command repeatable(Script script, List<String> keys, Object... arguments) {
        return new Command(Protocol.Command.EVALSHA, script, bytes(keys.toArray()), bytes(arguments), true);
    }

    /** The same command for a server that does not know the script yet. */
    Command withSource() {
        return script == null ? this : new Command(Protocol.Command.EVAL, script, keys, arguments, repeatable);
    }

    /** How many of its {@link #group} can go as one. */
    int mostMerged() {
        return group == 0 ? 1 : script == null ? MOST_MERGED_READS : MOST_MERGED_CALLS;
    }

    /** The command or script, without its arguments. */
    Enum<?> kind() {
        return script != null ? script : name;
    }

    /** One command for these, which are of one {@link #group} if there are several. */
    static CommandArguments words(List<Command> commands) {
        Command first = commands.get(0);
        Script script = first.script;
        CommandArguments words =
                new CommandArguments(script == null && commands.size() > 1 ? Protocol.Command.MGET : first.name);
        if (script != null) {
            words.add(first.name == Protocol.Command.EVAL ? script.source : script.sha)
                    .add(first.keys.length * commands.size());
            commands.forEach(command -> add(command.keys, words));
        }
        commands.forEach(command -> add(command.arguments, words));
        return first.repeatable ? words.add(commands.size()) : words;
    }

    private static void add(byte[][] texts, CommandArguments words) {
        for (byte[] text : texts) {
            words.add((Rawable) () -> text);
        }
    }

    private static byte[][] bytes(Object[] values) {
        byte[][] texts = new byte[values.length][];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = Bytes.of(values[i]);
        }
        return texts;
    }

    private static long size(byte[][] texts) {
        long size = 0;
        for (byte[] text : texts) {
            size += text.length;
        }
        return size;
    }
}
