package io.tieredcache.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import java.math.BigDecimal;
import java.util.List;

/** An ordinary entity: being cached asks nothing of it. */
@Entity
@SuppressWarnings("NullAway.Init") // JPA sets the fields.
public class Product {
    @Id
    private long id;

    private String name;

    @Enumerated(EnumType.STRING)
    private Category category;

    private BigDecimal price;

    @OneToMany(mappedBy = "product")
    @OrderBy("id")
    private List<Sku> skus;

    protected Product() {}

    public long getId() {
        return id;
    }

    public String getName() {
        return name;
    }

    public Category getCategory() {
        return category;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public void setPrice(BigDecimal price) {
        this.price = price;
    }

    public List<Sku> getSkus() {
        return skus;
    }
}
