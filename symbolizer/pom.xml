<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hotpass</groupId>
    <artifactId>hotpass-parent</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>hotpass-symbolizer</artifactId>
  <description>Binaries in, names and source lines out.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hotpass</groupId>
      <artifactId>hotpass-names</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tukaani</groupId>
      <artifactId>xz</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
  </dependencies>
</project>
