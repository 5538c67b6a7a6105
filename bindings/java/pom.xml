<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>werscore</groupId>
  <artifactId>werscore</artifactId>
  <version>${revision}</version>
  <name>werscore</name>
  <description>Exact, fast word error rate scoring for speech recognition</description>
  <licenses>
    <license><name>MIT</name></license>
    <license><name>Apache-2.0</name></license>
  </licenses>

  <properties>
    <!-- scripts/java/maven sets the version from Cargo.toml. -->
    <revision>0-SNAPSHOT</revision>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <checkout>${project.basedir}/../..</checkout>
    <!-- The JNI libraries are taken from native/ in this folder, and the jar is made in maven/. -->
    <work>${checkout}/target/java</work>
  </properties>

  <dependencies>
    <!-- Only the reading of typed reports needs Jackson at run time. It brings its annotations. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.21.9</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${work}/maven</directory>
    <finalName>werscore</finalName>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource>
        <directory>${work}/native</directory>
        <targetPath>werscore/native</targetPath>
      </resource>
      <resource>
        <directory>${checkout}</directory>
        <includes><include>LICENSE-*</include></includes>
        <targetPath>META-INF</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <compilerArgs>
            <!-- The one left out would have every user require the optional annotations. -->
            <arg>-Xlint:all,-exports</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <!-- A fixed, touched heap makes any growth of the process native memory. -->
          <argLine>-Xcheck:jni -Xms256m -Xmx256m -XX:+AlwaysPreTouch -XX:TieredStopAtLevel=1</argLine>
          <useModulePath>false</useModulePath>
          <systemPropertyVariables><checkout>${checkout}</checkout></systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <!-- Maven would install this file with its version still a property. -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.7.3</version>
        <configuration>
          <outputDirectory>${project.build.directory}</outputDirectory>
          <flattenMode>oss</flattenMode>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>flatten</goal></goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.11.2</version>
        <configuration>
          <doclint>all,-missing</doclint>
          <failOnWarnings>true</failOnWarnings>
          <quiet>true</quiet>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-maven-plugin</artifactId>
        <version>1.24</version>
        <configuration>
          <signature>
            <groupId>net.sf.androidscents.signature</groupId>
            <artifactId>android-api-level-26</artifactId>
            <version>8.0.0_r2</version>
          </signature>
          <!-- Android's build tools turn records into plain classes. -->
          <ignores><ignore>java.lang.Record</ignore></ignores>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.spotify.fmt</groupId>
        <artifactId>fmt-maven-plugin</artifactId>
        <version>2.25</version>
        <configuration>
          <additionalSourceDirectories>
            <directory>${project.basedir}/examples</directory>
            <directory>${project.basedir}/bench</directory>
            <directory>${project.basedir}/generator</directory>
          </additionalSourceDirectories>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
