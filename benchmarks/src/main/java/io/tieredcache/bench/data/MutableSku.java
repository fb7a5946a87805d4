package io.tieredcache.bench.data;

/** {@link Product.Sku} as a JavaBean. */
public final class MutableSku {
    private String code = "";
    private String colour = "";
    private String size = "";
    private long priceCents;
    private int stock;
    private boolean active;

    static MutableSku of(Product.Sku original) {
        MutableSku sku = new MutableSku();
        sku.code = original.code();
        sku.colour = original.colour();
        sku.size = original.size();
        sku.priceCents = original.priceCents();
        sku.stock = original.stock();
        sku.active = original.active();
        return sku;
    }

    public String getCode() {
        return code;
    }

    public void setCode(String code) {
        this.code = code;
    }

    public String getColour() {
        return colour;
    }

    public void setColour(String colour) {
        this.colour = colour;
    }

    public String getSize() {
        return size;
    }

    public void setSize(String size) {
        this.size = size;
    }

    public long getPriceCents() {
        return priceCents;
    }

    public void setPriceCents(long priceCents) {
        this.priceCents = priceCents;
    }

    public int getStock() {
        return stock;
    }

    public void setStock(int stock) {
        this.stock = stock;
    }

    public boolean isActive() {
        return active;
    }

    public void setActive(boolean active) {
        this.active = active;
    }
}
