package io.tieredcache.servers.suite.beans;

import jakarta.ejb.LocalBean;
import jakarta.ejb.Stateful;

@Stateful
@LocalBean
public class StatefulShelf extends InheritedShelf {}
