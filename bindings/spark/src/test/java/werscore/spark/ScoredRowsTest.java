package werscore.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.collection.immutable.Nil$;

class ScoredRowsTest {
  /** The rows of an endless partition that are read to give its first result. */
  private static int readAhead(Object otherColumn) {
    AtomicInteger read = new AtomicInteger();
    Row row = RowFactory.create(new byte[] {'a'}, new byte[] {'b'}, otherColumn);
    Stream<Row> rows = Stream.generate(() -> row).peek(r -> read.incrementAndGet());
    InputColumn reference = new InputColumn("ref", 0);
    InputColumn hypothesis = new InputColumn("hyp", 1);
    PairReader pairs = new PairReader(reference, hypothesis, List.of(), Nulls.ERROR);
    new ScoredRows(rows.iterator(), pairs, "{}").next();
    return read.get();
  }

  @Test
  void aBatchIsBoundedByRowsAndByTheBytesOfAllColumns() {
    int quarter = (int) Batches.BYTES / 4;
    assertEquals(Batches.ROWS, readAhead(7));
    assertEquals(4, readAhead(new byte[quarter]));
    assertEquals(4, readAhead(Nil$.MODULE$.$colon$colon(Tuple2.apply(1, new byte[quarter]))));
    assertEquals(4, readAhead(RowFactory.create(new byte[quarter], 16000)));
    assertEquals(4, readAhead(new float[quarter / Float.BYTES]));
    assertEquals(1, readAhead(new byte[5 * quarter]));
  }
}
