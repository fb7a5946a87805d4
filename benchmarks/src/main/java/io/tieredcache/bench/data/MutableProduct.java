package io.tieredcache.bench.data;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** {@link Product} as a JavaBean. */
public final class MutableProduct {
    private long id;
    private String name = "";
    private String description = "";
    private long brand;
    private List<MutableSku> skus = List.of();

    static MutableProduct of(Product original) {
        MutableProduct product = new MutableProduct();
        product.id = original.id();
        product.name = original.name();
        product.description = original.description();
        product.brand = original.brand();
        product.skus = original.skus().stream().map(MutableSku::of).collect(Collectors.toCollection(ArrayList::new));
        return product;
    }

    public long getId() {
        return id;
    }

    public void setId(long id) {
        this.id = id;
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public String getDescription() {
        return description;
    }

    public void setDescription(String description) {
        this.description = description;
    }

    public long getBrand() {
        return brand;
    }

    public void setBrand(long brand) {
        this.brand = brand;
    }

    public List<MutableSku> getSkus() {
        return skus;
    }

    public void setSkus(List<MutableSku> skus) {
        this.skus = skus;
    }
}
