<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.assay</groupId>
    <artifactId>assay</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>assay-cli-native</artifactId>
  <packaging>quarkus</packaging>
  <description>The assay command as a native image. Quarkus builds it, and never starts in it</description>

  <properties>
    <!-- Without -Dnative the sources are only compiled and checked. -->
    <quarkus.build.skip>true</quarkus.build.skip>
    <quarkus.generate-code.skip>true</quarkus.generate-code.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.assay</groupId>
      <artifactId>assay-cli</artifactId>
    </dependency>
    <!-- These three prepare gRPC, Netty and the drivers for a native image. -->
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-grpc-common</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-jdbc-mariadb</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-jdbc-postgresql</artifactId>
    </dependency>
    <dependency>
      <groupId>org.graalvm.sdk</groupId>
      <artifactId>nativeimage</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>native</id>
      <activation>
        <property>
          <name>native</name>
        </property>
      </activation>
      <properties>
        <quarkus.build.skip>false</quarkus.build.skip>
      </properties>
    </profile>
  </profiles>
</project>
