<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hotpass</groupId>
    <artifactId>hotpass-parent</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>hotpass-formats</artifactId>
  <description>Reads and writes captures and frame logs, and gives frames their names.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hotpass</groupId>
      <artifactId>hotpass-model</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hotpass</groupId>
      <artifactId>hotpass-proto</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hotpass</groupId>
      <artifactId>hotpass-symbolizer</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-format-structures</artifactId>
    </dependency>
    <!-- The Thrift inside those structures logs through this, and they do not declare it. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
