<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence"
             xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/persistence https://jakarta.ee/xml/ns/persistence/persistence_3_0.xsd"
             version="3.0">
  <persistence-unit name="shop">
    <jta-data-source>java:comp/DefaultDataSource</jta-data-source>
    <!-- JPA's own cache is per node: it would hand this node a row that another has changed. -->
    <shared-cache-mode>NONE</shared-cache-mode>
  </persistence-unit>
</persistence>
