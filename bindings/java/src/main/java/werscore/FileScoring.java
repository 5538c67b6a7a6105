package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

/** The native calls behind the methods of {@link Scorer} for files and folders. */
final class FileScoring {
  private FileScoring() {}

  static String scoreFiles(
      Context context,
      String reference,
      String hypothesis,
      ReadOptions options,
      Analysis analysis) {
    try (Call call = context.pairCall()) {
      call.frame.begin(4);
      addFiles(call.frame, reference, hypothesis, options);
      call.frame.add(analysis.toString(), "analysis", -1);
      return new String(Native.scoreFiles(call.target, call.job, call.frame.address()), UTF_8);
    }
  }

  static Corpus readCorpus(
      Context context, String reference, String hypothesis, ReadOptions options) {
    try (Call call = context.pairCall()) {
      call.frame.begin(3);
      addFiles(call.frame, reference, hypothesis, options);
      return new Corpus(Native.corpusRead(call.target, call.frame.address()));
    }
  }

  private static void addFiles(
      Frame frame, String reference, String hypothesis, ReadOptions options) {
    frame.add(reference, "the reference's path", -1);
    frame.add(hypothesis, "the hypothesis's path", -1);
    frame.add(options.toString(), "options", -1);
  }
}
