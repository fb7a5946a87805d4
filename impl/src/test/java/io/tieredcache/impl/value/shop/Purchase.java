package io.tieredcache.impl.value.shop;

import jakarta.persistence.*;
import java.util.*;

@Entity
public class Purchase {
    @Id
    private Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    private Customer customer;

    @ManyToOne(fetch = FetchType.LAZY)
    private Courier courier;

    @OneToMany(mappedBy = "purchase")
    private List<Line> lines = new ArrayList<>();

    @ElementCollection
    private Set<String> tags = new HashSet<>();

    @ElementCollection
    @MapKeyColumn(name = "topic")
    private Map<String, String> notes = new HashMap<>();

    public Long getId() {
        return id;
    }

    public void setId(Long id) {
        this.id = id;
    }

    public Customer getCustomer() {
        return customer;
    }

    public void setCustomer(Customer customer) {
        this.customer = customer;
    }

    public Courier getCourier() {
        return courier;
    }

    public void setCourier(Courier courier) {
        this.courier = courier;
    }

    public List<Line> getLines() {
        return lines;
    }

    public Set<String> getTags() {
        return tags;
    }

    public Map<String, String> getNotes() {
        return notes;
    }
}
