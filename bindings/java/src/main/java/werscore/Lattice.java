package werscore;

/**
 * An acyclic graph of word ids, for {@link Scorer#scoreLattice} and {@link Scorer#oraclePath}. It
 * is immutable. Errors and closing are as for {@link Scorer}.
 */
public final class Lattice implements AutoCloseable {
  final Handle handle;

  private Lattice(long address) {
    handle = new Handle("lattice", address, Native::latticeFree);
  }

  /**
   * Makes the lattice of the paths from {@code start} to any of {@code finals}. Arc k leads from
   * {@code sources[k]} to {@code targets[k]} with {@code words[k]}. States may have any numbers.
   * Having no path is an error. So is a cycle, and {@link WerscoreException#item} is an arc on it.
   *
   * @param epsilon the id that stands for no word, which is 0 in Kaldi and OpenFst
   */
  public static Lattice of(
      int[] sources, int[] targets, int[] words, int start, int[] finals, int epsilon) {
    if (sources.length != targets.length || sources.length != words.length) {
      throw WerscoreException.invalidArgument("the sources, targets and words differ in number");
    }
    // In the layout of werscore_arc.
    int[] arcs = new int[Math.multiplyExact(sources.length, 3)];
    for (int k = 0; k < sources.length; k++) {
      arcs[3 * k] = sources[k];
      arcs[3 * k + 1] = targets[k];
      arcs[3 * k + 2] = words[k];
    }
    Frame frame = new Frame();
    try {
      return new Lattice(Native.latticeNew(Pack.ids(frame, arcs, finals), start, epsilon));
    } finally {
      frame.free();
    }
  }

  /** Releases the lattice once the calls in flight have ended. Closing again does nothing. */
  @Override
  public void close() {
    handle.close();
  }
}
