package shop;

import java.util.Optional;

public interface ProductTable {
    Optional<Product> read(long id);

    void write(Product product);
}
