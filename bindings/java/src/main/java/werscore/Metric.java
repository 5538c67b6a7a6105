package werscore;

/** A rate that follows from {@link Counts}. N is H + S + D. */
public enum Metric {
  // In the order of werscore_metric.
  /** (S + D + I) / N, never capped: WER or CER, by the unit. */
  ERROR_RATE,
  /** Word recognition rate: (H - I) / N. */
  WRR,
  /** Sentence error rate: the share of utterances with an error. */
  SER,
  /** Match error rate: (S + D + I) / (N + I). */
  MER,
  /** Word information lost: 1 - WIP. */
  WIL,
  /** Word information preserved: (H / N) (H / (H + S + I)), or 0 with no hits. */
  WIP
}
