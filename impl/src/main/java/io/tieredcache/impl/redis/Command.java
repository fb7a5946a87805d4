package io.tieredcache.impl.redis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.Rawable;

/** One command. It is put into bytes by its caller, so that the thread that sends for all has less to do. */
final class Command {
    /** A script's digest and its number of keys come first. */
    private static final int FIRST_KEY = 2;

    private static final int EVICTED_KEYS = 5;

    private final Protocol.Command name;
    private final @Nullable Script script;
    private final byte[][] arguments;

    private Command(Protocol.Command name, @Nullable Script script, Object[] arguments) {
        this.name = name;
        this.script = script;
        this.arguments = new byte[arguments.length][];
        for (int i = 0; i < arguments.length; i++) {
            this.arguments[i] = Bytes.of(arguments[i]);
        }
    }

    static Command of(Protocol.Command name, Object... arguments) {
        return new Command(name, null, arguments);
    }

    static Command script(Script script, List<String> keys, Object... arguments) {
        List<Object> all = new ArrayList<>(2 + keys.size() + arguments.length);
        all.add(script.sha);
        all.add(keys.size());
        all.addAll(keys);
        Collections.addAll(all, arguments);
        return new Command(Protocol.Command.EVALSHA, script, all.toArray());
    }

    /** The same command for a server that does not know the script yet. */
    Command withSource() {
        if (script == null) {
            return this;
        }
        byte[][] spelledOut = arguments.clone();
        spelledOut[0] = Bytes.of(script.source);
        return new Command(Protocol.Command.EVAL, script, spelledOut);
    }

    /** The command or script, without its arguments. */
    Enum<?> kind() {
        return script != null ? script : name;
    }

    /** Whether one command can stand for both, with a list of their replies. Reads can, and evictions that write nothing. */
    boolean mergesWith(Command other) {
        if (name == Protocol.Command.GET) {
            return other.name == name;
        }
        return isPlainEviction() && other.isPlainEviction() && Arrays.equals(last(), other.last());
    }

    CommandArguments words() {
        return addTo(new CommandArguments(name), 0, arguments.length);
    }

    /** One command for these, which {@linkplain #mergesWith merge}. */
    static CommandArguments merged(List<Command> commands) {
        Command first = commands.get(0);
        if (first.name == Protocol.Command.GET) {
            CommandArguments words = new CommandArguments(Protocol.Command.MGET);
            commands.forEach(get -> get.addTo(words, 0, 1));
            return words;
        }
        CommandArguments words =
                first.addTo(new CommandArguments(first.name), 0, 1).add(EVICTED_KEYS * commands.size());
        commands.forEach(eviction -> eviction.addTo(words, FIRST_KEY, FIRST_KEY + EVICTED_KEYS));
        return words.add(first.last());
    }

    private boolean isPlainEviction() {
        return name == Protocol.Command.EVALSHA
                && script == Script.EVICT
                && arguments.length == FIRST_KEY + EVICTED_KEYS + 1;
    }

    private byte[] last() {
        return arguments[arguments.length - 1];
    }

    private CommandArguments addTo(CommandArguments words, int from, int to) {
        for (int i = from; i < to; i++) {
            byte[] argument = arguments[i];
            words.add((Rawable) () -> argument);
        }
        return words;
    }
}
