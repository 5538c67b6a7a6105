package werscore.spark;

import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.util.SizeEstimator;
import scala.Tuple2;

/** Cuts a partition into batches of bounded size. */
final class Batches {
  static final int ROWS = 1024;
  static final long BYTES = 4 << 20;

  private Batches() {}

  static List<Row> next(Iterator<Row> input) {
    List<Row> rows = new ArrayList<>(ROWS);
    long bytes = 0;
    while (rows.size() < ROWS && bytes < BYTES && input.hasNext()) {
      Row row = input.next();
      rows.add(row);
      bytes += weigh(row);
    }
    return rows;
  }

  /** About the bytes that a value holds. Every column counts: one of them may be the audio. */
  private static long weigh(Object value) {
    if (value instanceof byte[] bytes) {
      return bytes.length;
    }
    if (value instanceof Row row) {
      long sum = 0;
      for (int i = 0; i < row.length(); i++) {
        sum += weigh(row.get(i));
      }
      return sum;
    }
    if (value instanceof scala.collection.Iterable<?> items) {
      long sum = 0;
      for (scala.collection.Iterator<?> item = items.iterator(); item.hasNext(); ) {
        sum += 16 + weigh(item.next());
      }
      return sum;
    }
    if (value instanceof Tuple2<?, ?> entry) {
      return weigh(entry._1()) + weigh(entry._2());
    }
    // Spark's estimate works by reflection, which is too slow for the common types.
    boolean small =
        value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Temporal
            || value instanceof TemporalAmount;
    return small ? 16 : SizeEstimator.estimate(value);
  }
}
