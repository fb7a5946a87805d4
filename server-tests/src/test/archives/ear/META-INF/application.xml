<?xml version="1.0" encoding="UTF-8"?>
<application xmlns="https://jakarta.ee/xml/ns/jakartaee"
             xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
             xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/application_10.xsd"
             version="10">
  <module>
    <ejb>stock.jar</ejb>
  </module>
  <module>
    <web>
      <web-uri>web.war</web-uri>
      <context-root>whole</context-root>
    </web>
  </module>
</application>
