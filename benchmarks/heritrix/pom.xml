<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>sitewalk</groupId>
  <artifactId>heritrix-runner</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.archive.heritrix</groupId>
      <artifactId>heritrix-engine</artifactId>
      <version>3.4.0-20240909</version>
      <!-- A crawl needs none of these, and some are not in Maven's central repository. -->
      <exclusions>
        <exclusion><groupId>com.sleepycat</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.restlet.jse</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.anotherbigidea</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>poi</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.eclipse.jetty</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.pdfbox</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.sleepycat</groupId>
      <artifactId>je</artifactId>
      <version>18.3.12</version>
    </dependency>
  </dependencies>
</project>
