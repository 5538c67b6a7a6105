package werscore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, false, linux-x86_64",
    "Linux, aarch64, false, linux-aarch64",
    "Linux, amd64, true, linux-musl-x86_64",
    "Linux, arm64, true, linux-musl-aarch64",
    "Mac OS X, x86_64, true, macos-x86_64",
    "Mac OS X, aarch64, true, macos-aarch64",
    "Darwin, arm64, true, macos-aarch64",
    "Windows 11, amd64, true, windows-x86_64",
    "Windows Server 2022, AMD64, true, windows-x86_64",
    "Android, aarch64, true, android-aarch64",
    "FreeBSD, riscv64, true, freebsd-riscv64"
  })
  void names(String os, String arch, boolean musl, String name) {
    assertEquals(name, Platform.name(os, arch, () -> musl));
  }

  @ParameterizedTest
  @CsvSource({
    "/usr/lib/x86_64-linux-gnu/libc.so.6, false",
    "/usr/lib64/libc-2.17.so, false",
    "/usr/lib64/libc.so.6 (deleted), false",
    "/lib/ld-musl-x86_64.so.1, true",
    "/usr/lib/x86_64-linux-musl/libc.so, true"
  })
  void theMappedCLibraryDecides(String library, boolean musl) throws IOException {
    String mapping = "7f10c000-7f10d000 r-xp 00000000 08:01 42    ";
    // The first file's name mentions musl, and is not UTF-8.
    String maps = mapping + "/home/musl\u00ff/bin/java\n" + mapping + library + "\n";
    Path file = Files.writeString(folder.resolve("maps"), maps, ISO_8859_1);
    assertEquals(musl, Platform.usesMusl(file.toString()));
  }

  @Test
  void withoutTheListItIsGlibc() {
    assertFalse(Platform.usesMusl(folder.resolve("absent").toString()));
  }
}
