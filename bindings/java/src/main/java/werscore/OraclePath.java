package werscore;

/** The path through a lattice that is nearest to a reference. Immutable. */
public final class OraclePath {
  private final Counts counts;
  private final int[] arcs;

  OraclePath(Counts counts, int[] arcs) {
    this.counts = counts;
    this.arcs = arcs;
  }

  /** What scoring its words gives. */
  public Counts counts() {
    return counts;
  }

  /** The indices of its arcs from the start to a final state, epsilons too. */
  public int[] arcs() {
    return arcs.clone();
  }
}
