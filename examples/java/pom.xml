<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>starter</groupId>
  <artifactId>starter-java</artifactId>
  <version>1.0-SNAPSHOT</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <exec.mainClass>starter.App</exec.mainClass>
    <!-- Written by `make generate LANGUAGES=java`. -->
    <harness.sdk>${project.basedir}/../../sdk/java/src/main</harness.sdk>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.pulumi</groupId>
      <artifactId>pulumi</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>${harness.sdk}/resources</directory></resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <!-- Of the SDK, javac compiles only the classes that the program reaches. -->
          <compileSourceRoots>
            <root>${project.build.sourceDirectory}</root>
            <root>${harness.sdk}/java</root>
          </compileSourceRoots>
          <includes><include>starter/**</include></includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
