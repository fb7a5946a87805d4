package io.tieredcache.impl.value.shop;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
