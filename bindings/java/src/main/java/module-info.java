/** Word error rate scoring for speech recognition. Start with {@link werscore.Scorer}. */
@SuppressWarnings("module") // Jackson 3 is not among the dependencies.
module werscore {
  requires static com.fasterxml.jackson.annotation;
  requires static com.fasterxml.jackson.databind;
  requires static org.jspecify;

  exports werscore;
  exports werscore.report;

  opens werscore to
      com.fasterxml.jackson.databind,
      tools.jackson.databind;
}
