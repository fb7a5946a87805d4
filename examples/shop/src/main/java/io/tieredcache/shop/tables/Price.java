package io.tieredcache.shop.tables;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.math.BigDecimal;

/** What a product costs now. */
@Entity
@Table(name = "price")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class Price {
    @Id
    @Column(name = "product_id")
    long productId;

    BigDecimal amount;
}
