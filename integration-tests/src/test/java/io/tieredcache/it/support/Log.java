package io.tieredcache.it.support;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** What the library logs in this JVM, at any level, until this is closed. A line includes its stack trace. */
public final class Log extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("io.tieredcache");
    private final Level original = logger.getLevel();
    private final Queue<Line> lines = new ConcurrentLinkedQueue<>();

    private record Line(Level level, String text) {}

    private Log() {}

    public static Log capture() {
        Log log = new Log();
        log.logger.setLevel(Level.ALL);
        log.logger.addHandler(log);
        return log;
    }

    public List<String> lines() {
        return from(Level.ALL);
    }

    /** Returns warnings and errors. */
    public List<String> warnings() {
        return from(Level.WARNING);
    }

    /** Returns the warnings and errors that contain this text. */
    public List<String> warnings(String text) {
        return warnings().stream().filter(line -> line.contains(text)).toList();
    }

    public void clear() {
        lines.clear();
    }

    private List<String> from(Level least) {
        return lines.stream()
                .filter(line -> line.level().intValue() >= least.intValue())
                .map(Line::text)
                .toList();
    }

    @Override
    public void publish(LogRecord entry) {
        StringWriter text = new StringWriter().append(new SimpleFormatter().formatMessage(entry));
        if (entry.getThrown() != null) {
            entry.getThrown().printStackTrace(new PrintWriter(text.append('\n')));
        }
        lines.add(new Line(entry.getLevel(), text.toString()));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
        logger.setLevel(original);
    }
}
