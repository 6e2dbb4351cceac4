<?xml version="1.0" encoding="UTF-8"?>
<!-- What `sitewalk neo4j start` downloads. Neo4j is under the GPL, so it is never bundled. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sitewalk</groupId>
  <artifactId>local-neo4j</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <properties>
    <neo4j>5.26.30</neo4j>
    <browser>5.24.0</browser>
    <gds>2.13.9</gds>
  </properties>

  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>${neo4j}</version></dependency>
    <dependency><groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>${browser}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>proc</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>proc-sysinfo</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>opengds-extension</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>open-model-catalog</artifactId><version>${gds}</version></dependency>
    <dependency><groupId>org.neo4j.gds</groupId><artifactId>open-write-services</artifactId><version>${gds}</version></dependency>
  </dependencies>
</project>
