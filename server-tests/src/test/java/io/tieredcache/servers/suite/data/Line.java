package io.tieredcache.servers.suite.data;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.math.BigDecimal;

@Entity
@Table(name = "line")
public class Line {
    @Id
    private String id;

    private BigDecimal price;

    @ManyToOne(fetch = FetchType.LAZY)
    private Purchase purchase;

    protected Line() {}

    Line(Purchase purchase, String price) {
        this.id = purchase.getId() + price;
        this.price = new BigDecimal(price);
        this.purchase = purchase;
    }

    public String getId() {
        return id;
    }

    public BigDecimal getPrice() {
        return price;
    }

    public Purchase getPurchase() {
        return purchase;
    }
}
