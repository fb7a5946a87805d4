package io.tieredcache.shop.tables;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** One product in an order. */
@Entity
@Table(name = "order_line")
public class OrderLine {
    @Id
    long id;

    @Column(name = "order_id")
    long orderId;

    @Column(name = "product_id")
    long productId;
}
