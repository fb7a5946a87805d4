package io.tieredcache.shop.tables;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** Who makes a product. */
@Entity
@Table(name = "brand")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class Brand {
    @Id
    long id;

    String name;
}
