package io.tieredcache.servers.suite.data;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Table;
import java.util.ArrayList;
import java.util.List;

@Entity
@Table(name = "purchase")
public class Purchase {
    @Id
    private String id;

    @ManyToOne(fetch = FetchType.LAZY)
    private Customer customer;

    @ManyToOne(fetch = FetchType.LAZY)
    private Customer payer;

    @OneToMany(mappedBy = "purchase")
    @OrderBy("price")
    private List<Line> lines = new ArrayList<>();

    protected Purchase() {}

    Purchase(String id, Customer customer, Customer payer) {
        this.id = id;
        this.customer = customer;
        this.payer = payer;
    }

    public String getId() {
        return id;
    }

    public Customer getCustomer() {
        return customer;
    }

    public Customer getPayer() {
        return payer;
    }

    public List<Line> getLines() {
        return lines;
    }
}
