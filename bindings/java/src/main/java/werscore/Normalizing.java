package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The native calls behind the methods of {@link Scorer} for normalised text. */
final class Normalizing {
  private Normalizing() {}

  static String normalize(Context context, String text) {
    try (Call call = context.pairCall()) {
      call.frame.begin(1);
      call.frame.add(text, "text", -1);
      return new String(Native.normalize(call.target, call.frame.address()), UTF_8);
    }
  }

  static List<List<String>> readings(Context context, String text) {
    try (Call call = context.pairCall()) {
      call.frame.begin(1);
      call.frame.add(text, "text", -1);
      String[] lines =
          new String(Native.readings(call.target, call.frame.address()), UTF_8).split("\t\n", -1);
      List<List<String>> parts = new ArrayList<>();
      for (int line = 0; line < lines.length - 1; line++) {
        parts.add(Arrays.asList(lines[line].split("\t", -1)));
      }
      return parts;
    }
  }
}
