package werscore;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;

/**
 * Loads a library through a temporary file. A JVM lets only one class loader load any one file, so
 * each load has a file of its own.
 */
final class LibraryCopy {
  private static final String PREFIX = ".werscore_jni-";
  private static final boolean WINDOWS = File.separatorChar == '\\';

  private LibraryCopy() {}

  /** {@code file} is the library's usual name, whose extension the copy keeps. */
  static void load(InputStream library, String file, File folder) throws IOException {
    if (WINDOWS) {
      deleteUnused(folder);
    }
    String extension = file.substring(file.lastIndexOf('.'));
    // It has a random name, and only its owner may write to it.
    File copy = Files.createTempFile(folder.toPath(), PREFIX, extension).toFile();
    // Windows deletes no file that one of these streams has open. So from its first byte until it
    // is loaded, the copy is safe from deleteUnused in another process.
    try {
      InputStream guard = new FileInputStream(copy);
      try (guard) {
        write(library, copy);
        System.load(copy.getAbsolutePath());
      }
    } finally {
      copy.delete();
    }
  }

  private static void write(InputStream library, File copy) throws IOException {
    try (OutputStream out = new FileOutputStream(copy)) {
      // Android 8 has no transferTo.
      byte[] buffer = new byte[1 << 16];
      for (int count = library.read(buffer); count >= 0; count = library.read(buffer)) {
        out.write(buffer, 0, count);
      }
    }
  }

  /**
   * Windows refuses to delete a loaded library, even at exit. So each load deletes the copies of
   * processes that have ended, and that same refusal spares the rest.
   */
  private static void deleteUnused(File folder) {
    File[] copies = folder.listFiles((parent, name) -> name.startsWith(PREFIX));
    for (File copy : copies == null ? new File[0] : copies) {
      // An empty one may be so new that it has no guard yet.
      if (copy.length() > 0) {
        copy.delete();
      }
    }
  }
}
