package werscore.spark;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Row;
import werscore.Evaluation;
import werscore.Metadata;

/**
 * Turns a partition into one saved state. Each attempt of a task starts from the empty state and
 * changes nothing but its own result, so a retried or speculative task cannot count twice.
 *
 * @param empty the state of no rows, which has the config and the analysis
 * @param id null if there is no such column, as is {@code lang}
 */
record PartitionEvaluation(
    byte[] empty, PairReader pairs, InputColumn id, InputColumn lang, List<InputColumn> fields)
    implements FlatMapFunction<Iterator<Row>, byte[]> {
  @Override
  public Iterator<byte[]> call(Iterator<Row> input) {
    // One thread, since Spark runs a task on each core.
    try (Evaluation evaluation = Evaluation.load(empty, 1)) {
      while (input.hasNext()) {
        List<Row> rows = Batches.next(input);
        List<Row> kept = pairs.kept(rows);
        List<Metadata> metadata = kept.stream().map(this::metadata).toList();
        pairs.score(
            kept,
            (references, hypotheses) -> evaluation.addBatch(references, hypotheses, metadata));
        evaluation.skip(rows.size() - kept.size());
      }
      return List.of(evaluation.save()).iterator();
    }
  }

  private Metadata metadata(Row row) {
    Map<String, String> values = new HashMap<>();
    for (InputColumn field : fields) {
      values.put(field.name(), pairs.label(row, field));
    }
    return Metadata.NONE
        .id(id == null ? "" : pairs.label(row, id))
        .lang(lang == null ? "" : pairs.label(row, lang))
        .fields(values);
  }
}
