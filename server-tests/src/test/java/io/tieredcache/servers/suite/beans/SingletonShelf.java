package io.tieredcache.servers.suite.beans;

import jakarta.ejb.LocalBean;
import jakarta.ejb.Singleton;

@Singleton
@LocalBean
public class SingletonShelf extends InheritedShelf {}
