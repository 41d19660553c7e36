<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hotpass</groupId>
    <artifactId>hotpass-parent</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>hotpass-analyzer</artifactId>
  <description>The Java API, and the views of its results.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hotpass</groupId>
      <artifactId>hotpass-formats</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hotpass</groupId>
      <artifactId>hotpass-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hotpass</groupId>
      <artifactId>hotpass-flamegraph</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>
</project>
