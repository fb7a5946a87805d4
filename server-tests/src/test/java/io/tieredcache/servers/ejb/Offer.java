package io.tieredcache.servers.ejb;

public interface Offer {}
