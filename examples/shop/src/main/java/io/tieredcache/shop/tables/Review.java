package io.tieredcache.shop.tables;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A customer's rating of a product. */
@Entity
@Table(name = "review")
public class Review {
    @Id
    long id;

    @Column(name = "product_id")
    long productId;

    int stars;
}
