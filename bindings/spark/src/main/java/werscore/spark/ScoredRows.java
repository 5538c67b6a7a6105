package werscore.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import werscore.Counts;

/**
 * Scores one partition, a batch at a time. A scorer is held only during a batch, so a task that
 * fails or stops reading leaves none behind.
 */
final class ScoredRows implements Iterator<Row> {
  private final Iterator<Row> input;
  private final PairReader pairs;
  private final String config;
  private Iterator<Row> batch = Collections.emptyIterator();

  ScoredRows(Iterator<Row> input, PairReader pairs, String config) {
    this.input = input;
    this.pairs = pairs;
    this.config = config;
  }

  @Override
  public boolean hasNext() {
    return batch.hasNext() || input.hasNext();
  }

  @Override
  public Row next() {
    if (!batch.hasNext()) {
      batch = nextBatch().iterator();
    }
    return batch.next();
  }

  private List<Row> nextBatch() {
    List<Row> rows = Batches.next(input);
    Iterator<Counts> counts =
        ScorerPool.SHARED
            .use(config, scorer -> pairs.score(pairs.kept(rows), scorer::scoreEach))
            .iterator();
    rows.replaceAll(
        row -> withCounts(row, pairs.isSkipped(row) ? null : CountsStruct.of(counts.next())));
    return rows;
  }

  private static Row withCounts(Row row, Row counts) {
    Object[] values = new Object[row.length() + 1];
    for (int i = 0; i < values.length - 1; i++) {
      values[i] = row.get(i);
    }
    values[values.length - 1] = counts;
    return RowFactory.create(values);
  }
}
