package io.tieredcache.bench.server;

import com.sun.management.ThreadMXBean;
import io.tieredcache.bench.data.Product;
import io.tieredcache.bench.data.Shape;
import jakarta.inject.Inject;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongFunction;

/**
 * Calls a bean for a quarter of a second, on the request's thread. It answers with four numbers: nanoseconds and
 * allocated bytes per call, calls, and loads.
 */
@WebServlet({"/cached", "/bare"})
@SuppressWarnings({"serial", "NullAway.Init"})
public class TimingServlet extends HttpServlet {
    private static final long NANOS = Duration.ofMillis(250).toNanos();

    private final long[] ids = Shape.PRODUCT.ids();
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @Inject
    Shelf shelf;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        LongFunction<Product> reader = request.getServletPath().equals("/bare") ? shelf::bare : shelf::cached;
        long loadsBefore = shelf.loads();
        long bytesBefore = threads.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        long calls = 0;
        long nanos;
        do {
            readAll(reader);
            calls += ids.length;
            nanos = System.nanoTime() - start;
        } while (nanos < NANOS);
        double bytes = threads.getCurrentThreadAllocatedBytes() - bytesBefore;
        response.setContentType("text/plain");
        response.getWriter()
                .print((double) nanos / calls + " " + bytes / calls + " " + calls + " "
                        + (shelf.loads() - loadsBefore));
    }

    private void readAll(LongFunction<Product> reader) {
        for (long id : ids) {
            if (reader.apply(id).id() != id) {
                throw new IllegalStateException("A read of " + id + " gave another key's value");
            }
        }
    }
}
