package werscore.spark;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;
import werscore.Evaluation;

/**
 * Merges the states of partitions in a tree. Spark's treeReduce would load and save the growing
 * state for each pair, and in no fixed order, on which the analysis's {@code repeats} can depend.
 */
final class StateTree {
  /** The most states that one task, or the driver, merges. */
  static final int FAN_IN = 16;

  private StateTree() {}

  /** Each partition has one state. They are merged in the order of the partitions. */
  static Evaluation merge(JavaRDD<byte[]> states, byte[] empty) {
    JavaRDD<byte[]> level = states;
    while (level.getNumPartitions() > FAN_IN) {
      level =
          level
              .mapToPair(state -> new Tuple2<>(TaskContext.getPartitionId(), state))
              .repartitionAndSortWithinPartitions(new Neighbours(level.getNumPartitions()))
              .values()
              .mapPartitions(group -> mergeAndSave(group, empty));
    }
    return mergeInto(Evaluation.load(empty), level.collect().iterator());
  }

  private static Iterator<byte[]> mergeAndSave(Iterator<byte[]> states, byte[] empty) {
    try (Evaluation merged = mergeInto(Evaluation.load(empty, 1), states)) {
      return List.of(merged.save()).iterator();
    }
  }

  /** Gives the evaluation back, or closes it and throws. */
  private static Evaluation mergeInto(Evaluation merged, Iterator<byte[]> states) {
    try {
      while (states.hasNext()) {
        try (Evaluation part = Evaluation.load(states.next(), 1)) {
          merged.merge(part);
        }
      }
      return merged;
    } catch (Throwable failure) {
      merged.close();
      throw failure;
    }
  }

  /** Sends each run of {@link #FAN_IN} partitions, by their numbers, to one. */
  private static final class Neighbours extends Partitioner {
    private static final long serialVersionUID = 1;

    private final int sources;

    Neighbours(int sources) {
      this.sources = sources;
    }

    @Override
    public int numPartitions() {
      return (sources + FAN_IN - 1) / FAN_IN;
    }

    @Override
    public int getPartition(Object source) {
      return (Integer) source / FAN_IN;
    }
  }
}
