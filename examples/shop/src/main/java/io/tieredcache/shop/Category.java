package io.tieredcache.shop;

public enum Category {
    SHIRTS,
    JACKETS,
    SHOES,
    HATS
}
