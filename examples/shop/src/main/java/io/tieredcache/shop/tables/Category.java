package io.tieredcache.shop.tables;

public enum Category {
    SHIRTS,
    JACKETS,
    SHOES,
    HATS
}
