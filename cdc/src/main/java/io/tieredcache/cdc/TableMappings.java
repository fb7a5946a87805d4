package io.tieredcache.cdc;

import java.util.List;

/** A bean that maps tables to caches, besides the configuration. It is asked once, at deployment. */
public interface TableMappings {

    List<TableMapping> mappings();
}
