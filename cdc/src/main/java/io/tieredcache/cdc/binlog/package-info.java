/** Reads the binlog of MySQL or MariaDB. */
@NullMarked
package io.tieredcache.cdc.binlog;

import org.jspecify.annotations.NullMarked;
