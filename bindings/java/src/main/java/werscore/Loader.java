package werscore;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the JNI library: at the path in a property, else in the jar, else on the system. */
final class Loader {
  private static final String LIBRARY_PROPERTY = "werscore.library";
  private static final String FOLDER_PROPERTY = "werscore.tmpdir";
  private static final String NAME = "werscore_jni";

  private final String platform = Platform.current();
  private final String file = System.mapLibraryName(NAME);
  private final String resource = "/werscore/native/" + platform + "/" + file;
  private final List<String> failures = new ArrayList<>();

  private Loader() {}

  static void load() {
    Loader loader = new Loader();
    String path = System.getProperty(LIBRARY_PROPERTY);
    if (path != null) {
      loader.loadNamed(new File(path).getAbsolutePath());
    } else {
      loader.search();
    }
  }

  /** Whoever names a file wants no other in its place. */
  private void loadNamed(String path) {
    if (!attempt("-D" + LIBRARY_PROPERTY + "=" + path, () -> System.load(path))) {
      throw failure(
          "Correct the path, or leave the property out to use the jar's library, which several"
              + " class loaders can load.");
    }
  }

  private void search() {
    boolean inJar = Loader.class.getResource(resource) != null;
    if (!inJar) {
      failures.add("the jar: it has no " + resource);
    }
    if (inJar && fromJar() || fromLibraryPath()) {
      return;
    }
    throw failure(
        inJar
            ? "Set -D" + FOLDER_PROPERTY + " to a folder that allows writing and execution."
            : "Build " + file + " for this platform, and set -D" + LIBRARY_PROPERTY + " to it.");
  }

  private boolean fromJar() {
    String chosen = System.getProperty(FOLDER_PROPERTY);
    if (chosen != null) {
      File folder = new File(chosen).getAbsoluteFile();
      folder.mkdirs();
      return throughCopy(folder);
    }
    // Hardened systems forbid execution in the temporary folder.
    for (String property : Arrays.asList("java.io.tmpdir", "user.home")) {
      if (throughCopy(new File(System.getProperty(property)).getAbsoluteFile())) {
        return true;
      }
    }
    return false;
  }

  private boolean throughCopy(File folder) {
    return attempt(
        "a copy from the jar in " + folder,
        () -> {
          try (InputStream library = Loader.class.getResourceAsStream(resource)) {
            LibraryCopy.load(library, file, folder);
          }
        });
  }

  private boolean fromLibraryPath() {
    return attempt("java.library.path", () -> System.loadLibrary(NAME));
  }

  private interface Attempt {
    void run() throws IOException;
  }

  private boolean attempt(String place, Attempt attempt) {
    try {
      attempt.run();
      return true;
    } catch (IOException | InvalidPathException | SecurityException | UnsatisfiedLinkError cause) {
      failures.add(place + ": " + cause);
      return false;
    }
  }

  private UnsatisfiedLinkError failure(String advice) {
    String tried = String.join("\n  ", failures);
    return new UnsatisfiedLinkError(
        "cannot load werscore for " + platform + ". It tried:\n  " + tried + "\n" + advice);
  }
}
