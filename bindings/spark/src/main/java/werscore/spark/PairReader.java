package werscore.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import werscore.Counts;
import werscore.WerscoreException;

/** Reads the texts of rows that {@link Carried} gives. The labels help an error to name its row. */
record PairReader(
    InputColumn reference, InputColumn hypothesis, List<InputColumn> labels, Nulls nulls)
    implements Serializable {
  boolean isSkipped(Row row) {
    return nulls == Nulls.SKIP && (reference.isNull(row) || hypothesis.isNull(row));
  }

  List<Row> kept(List<Row> rows) {
    return rows.stream().filter(row -> !isSkipped(row)).toList();
  }

  /** Calls a function on the references and hypotheses of rows that are kept. */
  List<Counts> score(List<Row> rows, BiFunction<List<String>, List<String>, List<Counts>> batch) {
    List<String> references = new ArrayList<>(rows.size());
    List<String> hypotheses = new ArrayList<>(rows.size());
    for (Row row : rows) {
      references.add(text(row, reference));
      hypotheses.add(text(row, hypothesis));
    }
    try {
      return batch.apply(references, hypotheses);
    } catch (WerscoreException inBatch) {
      int item = inBatch.item();
      if (item < 0) {
        throw inBatch;
      }
      // An index into a batch means nothing to the caller.
      throw badRow(rows.get(item), inBatch.detail(), inBatch);
    }
  }

  /** An id, a language or a field. A null is empty, which the library takes as none. */
  String label(Row row, InputColumn column) {
    return column.isNull(row) ? "" : decode(row, column);
  }

  private String text(Row row, InputColumn column) {
    if (column.isNull(row)) {
      if (nulls == Nulls.EMPTY) {
        return "";
      }
      throw badColumn(row, column, "is null; see SparkScorer.nulls");
    }
    return decode(row, column);
  }

  private String decode(Row row, InputColumn column) {
    String text = column.decode(row);
    if (text == null) {
      throw badColumn(row, column, "is not valid UTF-8");
    }
    return text;
  }

  private RuntimeException badColumn(Row row, InputColumn column, String fault) {
    return badRow(row, "column " + InputColumn.quote(column.name()) + " " + fault, null);
  }

  private RuntimeException badRow(Row row, String fault, Throwable cause) {
    String where =
        Stream.concat(labels.stream(), Stream.of(reference, hypothesis))
            .map(column -> column.describe(row))
            .collect(Collectors.joining(", "));
    return new IllegalArgumentException(
        "cannot score the row where " + where + ": " + fault, cause);
  }
}
