<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tieredcache</groupId>
    <artifactId>tieredcache-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tieredcache-examples</artifactId>
  <name>TieredCache examples</name>
  <packaging>pom</packaging>

  <modules>
    <module>shop</module>
    <module>demo</module>
  </modules>
</project>
