package io.tieredcache.shop;

/** Its parts are cached apart, so that a price change leaves the costly one in place. */
public record ProductPage(Description product, Offer offer) {}
