package werscore;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Saves the evaluation of every Nth row from the Kth: SaveShard ROWS.tsv ANALYSIS.json K N OUT. */
final class SaveShard {
  private SaveShard() {}

  public static void main(String[] args) throws IOException {
    int shard = Integer.parseInt(args[2]);
    int shards = Integer.parseInt(args[3]);
    try (Evaluation evaluation = evaluate(Path.of(args[0]), Path.of(args[1]), shard, shards)) {
      Files.write(Path.of(args[4]), evaluation.save());
    }
  }

  /** After a header, each row has an id, a language, a tenant, a model and the two texts. */
  static Evaluation evaluate(Path rows, Path analysis, int shard, int shards) throws IOException {
    List<String> lines = Files.readAllLines(rows);
    try (Scorer scorer = new Scorer()) {
      Evaluation evaluation = scorer.newEvaluationFromJson(Files.readString(analysis));
      for (int line = 1 + shard; line < lines.size(); line += shards) {
        String[] row = lines.get(line).split("\t", -1);
        Map<String, String> fields = Map.of("tenant", row[2], "model", row[3]);
        evaluation.add(row[4], row[5], Metadata.NONE.id(row[0]).lang(row[1]).fields(fields));
      }
      return evaluation;
    }
  }
}
