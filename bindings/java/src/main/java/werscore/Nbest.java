package werscore;

import java.util.List;

/** The scores of an n-best list. Immutable. */
public final class Nbest {
  private final int oracle;
  private final List<Counts> each;

  Nbest(int oracle, List<Counts> each) {
    this.oracle = oracle;
    this.each = each;
  }

  /** The index of the hypothesis with the fewest errors, the first on a tie. */
  public int oracle() {
    return oracle;
  }

  /** The counts of each hypothesis, in order. */
  public List<Counts> each() {
    return each;
  }
}
