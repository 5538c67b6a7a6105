package werscore;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Finds the JNI library: at the path in a property, else in the jar, else on the system. */
final class Loader {
  private static final String PROPERTY = "werscore.library";
  private static final String NAME = "werscore_jni";

  private Loader() {}

  static void load() {
    String path = System.getProperty(PROPERTY);
    if (path != null) {
      System.load(new File(path).getAbsolutePath());
      return;
    }
    String file = System.mapLibraryName(NAME);
    String platform = platform();
    try (InputStream library =
        Loader.class.getResourceAsStream("/werscore/native/" + platform + "/" + file)) {
      if (library == null) {
        System.loadLibrary(NAME);
      } else {
        loadCopy(library, file);
      }
    } catch (IOException | UnsatisfiedLinkError cause) {
      Error error =
          new UnsatisfiedLinkError(
              "cannot load werscore for "
                  + platform
                  + " ("
                  + cause
                  + "); set -D"
                  + PROPERTY
                  + " to the path of "
                  + file);
      error.initCause(cause);
      throw error;
    }
  }

  private static void loadCopy(InputStream library, String file) throws IOException {
    // Only the owner can enter a temporary directory, so nobody can swap the file before it loads.
    Path directory = Files.createTempDirectory("werscore");
    Path copy = directory.resolve(file);
    try {
      Files.copy(library, copy);
      System.load(copy.toAbsolutePath().toString());
    } finally {
      // A network file system may refuse while the file is mapped, which is no reason to fail.
      copy.toFile().delete();
      directory.toFile().delete();
    }
  }

  /** Such as linux-x86_64, as jni/CMakeLists.txt names its folder. */
  private static String platform() {
    // Android calls itself Linux, but cannot load a library that was built for glibc.
    String system =
        "Dalvik".equals(System.getProperty("java.vm.name"))
            ? "android"
            : System.getProperty("os.name").toLowerCase(Locale.ROOT);
    return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }
}
