package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Strict encoding of strings. */
final class Utf8 {
  private Utf8() {}

  /** Refuses a lone surrogate, which getBytes would turn into '?'. The item is -1 outside lists. */
  static byte[] encode(String text, String name, int item) {
    if (hasSurrogate(text)) {
      requirePairs(text, name, item);
    }
    return text.getBytes(UTF_8);
  }

  /** The JIT removes this loop for Latin-1 strings, so it is far cheaper than a CharsetEncoder. */
  private static boolean hasSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static void requirePairs(String text, String name, int item) {
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        throw WerscoreException.loneSurrogate(name, item, i);
      }
      i += Character.charCount(codePoint);
    }
  }

  /** Turns byte offsets into UTF-16 indices. A step costs its distance from the step before. */
  static final class Cursor {
    private final String text;
    private int offset;
    private int index;

    Cursor(String text) {
      this.text = text;
    }

    int indexAt(int target) {
      while (offset > target && index > 0) {
        offset -= bytes(text.charAt(--index));
      }
      while (offset < target && index < text.length()) {
        offset += bytes(text.charAt(index++));
      }
      return index;
    }

    /** Refuses an offset that is outside the text or inside a character. */
    int exactIndexAt(int target) {
      indexAt(target);
      boolean inPair = index < text.length() && Character.isLowSurrogate(text.charAt(index));
      if (offset != target || inPair) {
        throw WerscoreException.invalidArgument(
            "a span's byte " + target + " is outside its text or inside a character");
      }
      return index;
    }

    /** Each half of a surrogate pair stands for two of its four bytes. */
    private static int bytes(char unit) {
      return unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3;
    }
  }
}
