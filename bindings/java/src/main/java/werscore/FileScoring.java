package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

  static String scoreLeaderboard(
      Context context, String results, String references, ReadOptions options) {
    try (Call call = context.pairCall()) {
      call.frame.begin(3);
      addFiles(call.frame, results, references, options);
      return new String(
          Native.scoreLeaderboard(call.target, call.job, call.frame.address()), UTF_8);
    }
  }

  static Corpus corpusOf(Context context, Map<String, List<String>> table, ReadOptions options) {
    Map<String, List<String>> columns = new LinkedHashMap<>(table);
    columns.replaceAll((name, cells) -> new ArrayList<>(cells));
    int rows = columns.isEmpty() ? 0 : columns.values().iterator().next().size();
    try (Call call = context.batchCall()) {
      call.frame.begin(1 + columns.size() * (rows + 1L));
      call.frame.add(options.toString(), "options", -1);
      for (Map.Entry<String, List<String>> column : columns.entrySet()) {
        if (column.getValue().size() != rows) {
          throw WerscoreException.invalidArgument("the columns differ in length");
        }
        call.frame.add(column.getKey(), "a column's name", -1);
        for (int row = 0; row < rows; row++) {
          call.frame.add(column.getValue().get(row), "a cell", row);
        }
      }
      return new Corpus(
          Native.corpusFromCells(call.target, call.frame.address(), columns.size(), rows));
    }
  }

  private static void addFiles(
      Frame frame, String reference, String hypothesis, ReadOptions options) {
    frame.add(reference, "the reference's path", -1);
    frame.add(hypothesis, "the hypothesis's path", -1);
    frame.add(options.toString(), "options", -1);
  }
}
