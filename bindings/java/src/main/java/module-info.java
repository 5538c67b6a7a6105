/** Word error rate scoring for speech recognition. Start with {@link werscore.Scorer}. */
module werscore {
  exports werscore;
}
