package io.tieredcache.shop;

import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;

/** One variant of a product. */
@Entity
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class Sku {
    @Id
    private long id;

    @ManyToOne(fetch = FetchType.LAZY)
    private Product product;

    private String variant;

    private int sold;

    protected Sku() {}

    public long getId() {
        return id;
    }

    @JsonbTransient
    public Product getProduct() {
        return product;
    }

    public String getVariant() {
        return variant;
    }

    public int getSold() {
        return sold;
    }
}
