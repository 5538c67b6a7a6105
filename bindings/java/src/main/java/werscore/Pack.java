package werscore;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/**
 * Lays each kind of input out in a frame. A list is read for exactly the size it first gave, so one
 * that another thread changes cannot leave offsets unwritten.
 */
final class Pack {
  private Pack() {}

  static long texts(Frame frame, String reference, String hypothesis) {
    frame.begin(2);
    frame.add(reference, "reference", -1);
    frame.add(hypothesis, "hypothesis", -1);
    return frame.address();
  }

  static long ids(Frame frame, int[] reference, int[] hypothesis) {
    frame.begin(2);
    frame.add(reference);
    frame.add(hypothesis);
    return frame.address();
  }

  static long tokens(Frame frame, byte[][] reference, byte[][] hypothesis) {
    frame.begin((long) reference.length + hypothesis.length);
    for (byte[] token : reference) {
      frame.add(token);
    }
    for (byte[] token : hypothesis) {
      frame.add(token);
    }
    return frame.address();
  }

  static byte[][] encode(List<String> tokens, String name) {
    byte[][] encoded = new byte[tokens.size()][];
    Iterator<String> token = tokens.iterator();
    for (int i = 0; i < encoded.length; i++) {
      encoded[i] = Utf8.encode(token.next(), name, i);
    }
    return encoded;
  }

  /** Gives the number of pairs. */
  static int textBatch(Frame frame, List<String> references, List<String> hypotheses) {
    int pairs = beginPairs(frame, references.size(), hypotheses.size());
    Iterator<String> reference = references.iterator();
    Iterator<String> hypothesis = hypotheses.iterator();
    for (int i = 0; i < pairs; i++) {
      frame.add(reference.next(), "reference", i);
      frame.add(hypothesis.next(), "hypothesis", i);
    }
    return pairs;
  }

  /** Gives the number of pairs. */
  static int idBatch(Frame frame, int[][] references, int[][] hypotheses) {
    int pairs = beginPairs(frame, references.length, hypotheses.length);
    for (int i = 0; i < pairs; i++) {
      frame.add(references[i]);
      frame.add(hypotheses[i]);
    }
    return pairs;
  }

  /** Each token is an item. Gives the offsets, in tokens, that part the sides of the pairs. */
  static long[] tokenBatch(Frame frame, byte[][][] references, byte[][][] hypotheses) {
    requireAsMany(references.length, hypotheses.length, "hypotheses");
    byte[][][] sides = new byte[2 * references.length][][];
    long[] offsets = new long[sides.length + 1];
    for (int i = 0; i < sides.length; i++) {
      sides[i] = (i % 2 == 0 ? references : hypotheses)[i / 2];
      offsets[i + 1] = offsets[i] + sides[i].length;
    }
    frame.begin(offsets[sides.length]);
    for (byte[][] side : sides) {
      for (byte[] token : side) {
        frame.add(token);
      }
    }
    return offsets;
  }

  /** One side of a batch of tokens. An error names the pair. */
  static byte[][][] encodeRows(List<List<String>> rows, String name) {
    byte[][][] encoded = new byte[rows.size()][][];
    Iterator<List<String>> row = rows.iterator();
    for (int i = 0; i < encoded.length; i++) {
      int item = i;
      encoded[i] =
          row.next().stream().map(token -> Utf8.encode(token, name, item)).toArray(byte[][]::new);
    }
    return encoded;
  }

  static long metadata(Frame frame, int rows, List<Metadata> metadata) {
    requireAsMany(rows, metadata.size(), "items of metadata");
    frame.begin(rows);
    Iterator<Metadata> known = metadata.iterator();
    for (int i = 0; i < rows; i++) {
      frame.add(known.next().toString(), "metadata", i);
    }
    return frame.address();
  }

  /** One utterance whose metadata is only labels and durations. */
  static long labelled(Frame frame, String reference, String hypothesis, Metadata metadata) {
    frame.begin(metadata.fields.length + 4L);
    frame.add(metadata.id, "id", -1);
    frame.add(metadata.lang, "lang", -1);
    for (String nameOrValue : metadata.fields) {
      frame.add(nameOrValue, "field", -1);
    }
    frame.add(reference, "reference", -1);
    frame.add(hypothesis, "hypothesis", -1);
    return frame.address();
  }

  /** Gives the number of utterances. */
  static int utterances(
      Frame frame, List<String> references, List<String> hypotheses, List<Metadata> metadata) {
    int rows = references.size();
    requireAsMany(rows, hypotheses.size(), "hypotheses");
    requireAsMany(rows, metadata.size(), "items of metadata");
    frame.begin(3L * rows);
    Iterator<String> reference = references.iterator();
    Iterator<String> hypothesis = hypotheses.iterator();
    Iterator<Metadata> known = metadata.iterator();
    for (int i = 0; i < rows; i++) {
      frame.add(reference.next(), "reference", i);
      frame.add(hypothesis.next(), "hypothesis", i);
      frame.add(known.next().toString(), "metadata", i);
    }
    return rows;
  }

  /** Gives the number of hypotheses. */
  static int textNbest(Frame frame, String reference, List<String> hypotheses) {
    int count = hypotheses.size();
    frame.begin(count + 1L);
    frame.add(reference, "reference", -1);
    Iterator<String> hypothesis = hypotheses.iterator();
    for (int i = 0; i < count; i++) {
      frame.add(hypothesis.next(), "hypothesis", i);
    }
    return count;
  }

  /** Gives the number of hypotheses. */
  static int idNbest(Frame frame, int[] reference, int[][] hypotheses) {
    frame.begin(hypotheses.length + 1L);
    frame.add(reference);
    for (int[] hypothesis : hypotheses) {
      frame.add(hypothesis);
    }
    return hypotheses.length;
  }

  /** Gives the number of hypotheses. */
  static int textList(Frame frame, List<String> hypotheses) {
    int count = hypotheses.size();
    frame.begin(count);
    Iterator<String> hypothesis = hypotheses.iterator();
    for (int i = 0; i < count; i++) {
      frame.add(hypothesis.next(), "hypothesis", i);
    }
    return count;
  }

  /** Item 0 is the offsets that part the tokens, as longs. Gives the number of hypotheses. */
  static int tokenList(Frame frame, List<List<String>> hypotheses) {
    List<byte[]> tokens = new ArrayList<>();
    int count = hypotheses.size();
    ByteBuffer offsets = ByteBuffer.allocate((count + 1) * Long.BYTES);
    offsets.order(ByteOrder.nativeOrder()).putLong(0);
    Iterator<List<String>> hypothesis = hypotheses.iterator();
    for (int i = 0; i < count; i++) {
      Collections.addAll(tokens, encode(hypothesis.next(), "hypothesis token"));
      offsets.putLong(tokens.size());
    }
    frame.begin(tokens.size() + 1L);
    frame.add(offsets.array());
    for (byte[] token : tokens) {
      frame.add(token);
    }
    return count;
  }

  /** Gives the number of rows. */
  static int idRows(Frame frame, int[]... rows) {
    frame.begin(rows.length);
    for (int[] row : rows) {
      frame.add(row);
    }
    return rows.length;
  }

  private static int beginPairs(Frame frame, int references, int hypotheses) {
    requireAsMany(references, hypotheses, "hypotheses");
    frame.begin(2L * references);
    return references;
  }

  private static void requireAsMany(int references, int others, String name) {
    if (references != others) {
      throw WerscoreException.invalidArgument(
          references + " references but " + others + " " + name);
    }
  }
}
