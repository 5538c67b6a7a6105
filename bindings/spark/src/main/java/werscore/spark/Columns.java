package werscore.spark;

import java.util.List;
import java.util.Objects;

/**
 * The columns that {@link SparkScorer#evaluate} reads. Immutable: each method gives a changed copy.
 * An id, a language or a field of any type is cast to a string, and a null stands for none.
 *
 * <pre>{@code
 * Columns columns = Columns.of("said", "heard").id("call").fields(List.of("speaker"));
 * }</pre>
 */
public final class Columns {
  final String reference;
  final String hypothesis;

  // Null unless named.
  final String id;
  final String lang;

  final List<String> fields;

  private Columns(
      String reference, String hypothesis, String id, String lang, List<String> fields) {
    this.reference = Objects.requireNonNull(reference, "reference");
    this.hypothesis = Objects.requireNonNull(hypothesis, "hypothesis");
    this.id = id;
    this.lang = lang;
    this.fields = List.copyOf(fields);
  }

  /** The columns of the two texts. */
  public static Columns of(String reference, String hypothesis) {
    return new Columns(reference, hypothesis, null, null, List.of());
  }

  /** The column that names each utterance in reports, and pairs it in comparisons. */
  public Columns id(String column) {
    return new Columns(reference, hypothesis, Objects.requireNonNull(column), lang, fields);
  }

  /** The column of each row's language, as a BCP 47 tag. */
  public Columns lang(String column) {
    return new Columns(reference, hypothesis, id, Objects.requireNonNull(column), fields);
  }

  /** The columns to slice or resample by. Each is the field of that name. */
  public Columns fields(List<String> columns) {
    return new Columns(reference, hypothesis, id, lang, columns);
  }
}
