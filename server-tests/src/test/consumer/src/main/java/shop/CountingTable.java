package shop;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

@ApplicationScoped
public class CountingTable implements ProductTable {
    private final Map<Long, Product> rows = new ConcurrentHashMap<>(Map.of(1L, new Product(1, new Money(100))));
    private final AtomicInteger reads = new AtomicInteger();

    @Override
    public Optional<Product> read(long id) {
        reads.incrementAndGet();
        return Optional.ofNullable(rows.get(id));
    }

    @Override
    public void write(Product product) {
        rows.put(product.id(), product);
    }

    public int reads() {
        return reads.get();
    }
}
