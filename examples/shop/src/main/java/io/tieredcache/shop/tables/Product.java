package io.tieredcache.shop.tables;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** What all SKUs of a product share. */
@Entity
@Table(name = "product")
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class Product {
    @Id
    long id;

    @Column(name = "brand_id")
    long brandId;

    String name;

    @Enumerated(EnumType.STRING)
    Category category;

    String summary;
}
