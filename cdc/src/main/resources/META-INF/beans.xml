<?xml version="1.0" encoding="UTF-8"?>
<!-- The extension adds this archive's beans. -->
<beans xmlns="https://jakarta.ee/xml/ns/jakartaee" version="4.0" bean-discovery-mode="none"/>
