package io.tieredcache.shop.tables;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** One variant of a product. */
@Entity
@Table(name = "sku")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class Sku {
    @Id
    long id;

    @Column(name = "product_id")
    long productId;

    String variant;
}
