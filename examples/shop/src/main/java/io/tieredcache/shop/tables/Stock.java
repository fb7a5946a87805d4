package io.tieredcache.shop.tables;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** What one warehouse holds of a SKU. */
@Entity
@Table(name = "stock")
public class Stock {
    @Id
    long id;

    @Column(name = "sku_id")
    long skuId;

    int quantity;
}
