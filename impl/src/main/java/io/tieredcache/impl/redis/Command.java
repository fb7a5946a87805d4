package io.tieredcache.impl.redis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.Rawable;

/** One command. It is put into bytes by its caller, so that the thread that sends for all has less to do. */
final class Command {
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

    boolean isGet() {
        return name == Protocol.Command.GET;
    }

    CommandArguments words() {
        return addTo(new CommandArguments(name));
    }

    /** One {@code MGET} for these {@code GET}s. */
    static CommandArguments merged(List<Command> gets) {
        CommandArguments words = new CommandArguments(Protocol.Command.MGET);
        gets.forEach(get -> get.addTo(words));
        return words;
    }

    private CommandArguments addTo(CommandArguments words) {
        for (byte[] argument : arguments) {
            words.add((Rawable) () -> argument);
        }
        return words;
    }
}
