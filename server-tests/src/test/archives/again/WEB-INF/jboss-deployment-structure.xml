<?xml version="1.0" encoding="UTF-8"?>
<!-- WildFly's own OTLP exporter keeps the class loader of every application, with or without the library. -->
<jboss-deployment-structure>
  <deployment>
    <exclude-subsystems>
      <subsystem name="opentelemetry"/>
      <subsystem name="microprofile-telemetry"/>
    </exclude-subsystems>
  </deployment>
</jboss-deployment-structure>
