package werscore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Names platforms, such as linux-musl-x86_64, as jni/CMakeLists.txt names their folders. */
final class Platform {
  // Systems give musl's file many names, and glibc's only these two.
  private static final Pattern GLIBC = Pattern.compile("/libc(\\.so\\.6|-2\\.[0-9.]+\\.so)");

  private Platform() {}

  static String current() {
    // Android calls itself Linux, but cannot load a library that was built for Linux.
    boolean android = "Dalvik".equals(System.getProperty("java.vm.name"));
    return name(
        android ? "Android" : System.getProperty("os.name"),
        System.getProperty("os.arch"),
        () -> usesMusl("/proc/self/maps"));
  }

  /** Takes the values of os.name and os.arch. Only on Linux does it ask about musl. */
  static String name(String os, String arch, BooleanSupplier musl) {
    return system(os.toLowerCase(Locale.ROOT), musl) + "-" + cpu(arch.toLowerCase(Locale.ROOT));
  }

  private static String system(String os, BooleanSupplier musl) {
    if (os.startsWith("windows")) {
      return "windows";
    }
    if (os.startsWith("mac") || os.equals("darwin")) {
      return "macos";
    }
    return os.equals("linux") && musl.getAsBoolean() ? "linux-musl" : os;
  }

  private static String cpu(String arch) {
    return switch (arch) {
      case "amd64", "x64" -> "x86_64";
      case "arm64" -> "aarch64";
      default -> arch;
    };
  }

  /**
   * Reads the list of the files that a process has mapped. A system may have both C libraries
   * installed, so only that list tells which one this JVM runs on. Without it, glibc is likelier.
   */
  static boolean usesMusl(String maps) {
    // Unlike a channel, a stream can be read by a thread that was interrupted.
    try (BufferedReader reader =
        new BufferedReader(new InputStreamReader(new FileInputStream(maps), ISO_8859_1))) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        if (GLIBC.matcher(line).find()) {
          return false;
        }
      }
      return true;
    } catch (IOException unreadable) {
      return false;
    }
  }
}
