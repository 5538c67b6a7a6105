package werscore.spark;

import static org.apache.spark.sql.functions.col;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import werscore.Analysis;
import werscore.Config;
import werscore.Evaluation;
import werscore.Scorer;

/**
 * Scores the rows of DataFrames. Immutable, with nothing to close: the executors own the native
 * scorers. {@link Totals} adds up what {@link #score} gives, and {@link #evaluate} leads to a full
 * report.
 */
public final class SparkScorer implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int LABELS = 3;

  private final String configJson;
  private final String signature;
  private final Nulls nulls;

  /** Checks the configuration at once, and throws {@link werscore.WerscoreException} if bad. */
  public SparkScorer(Config config) {
    this(config.toJson());
  }

  /** As {@link #SparkScorer(Config)}, from a JSON object. */
  public static SparkScorer fromJson(String config) {
    return new SparkScorer(config);
  }

  private SparkScorer(String config) {
    try (Scorer scorer = Scorer.fromJson(config, 1)) {
      configJson = scorer.configJson();
      signature = scorer.signature();
    }
    nulls = Nulls.ERROR;
  }

  private SparkScorer(SparkScorer scorer, Nulls nulls) {
    configJson = scorer.configJson;
    signature = scorer.signature;
    this.nulls = Objects.requireNonNull(nulls, "nulls");
  }

  /** A copy that treats null texts in this way. */
  public SparkScorer nulls(Nulls treatment) {
    return new SparkScorer(this, treatment);
  }

  /** As {@link Scorer#signature}. */
  public String signature() {
    return signature;
  }

  /**
   * Gives the same rows and columns, and a struct column of each row's counts. Names are those of
   * top-level columns, taken as written, so dots and backticks need no quoting.
   *
   * @param output the name of the new column
   * @throws IllegalArgumentException if a text column is missing, ambiguous or not of strings, or
   *     the output's name is taken
   */
  public Dataset<Row> score(Dataset<Row> rows, String reference, String hypothesis, String output) {
    InputColumn references = textColumn(rows, reference);
    InputColumn hypotheses = textColumn(rows, hypothesis);
    if (!find(rows, output).isEmpty()) {
      throw new IllegalArgumentException(
          "column " + InputColumn.quote(output) + " exists already: give the counts another name");
    }

    StructField[] fields = rows.schema().fields();
    String[] positions = new String[fields.length];
    Column[] packed = new Column[fields.length];
    Column[] unpacked = new Column[fields.length + 1];
    for (int i = 0; i < fields.length; i++) {
      DataType type = fields[i].dataType();
      positions[i] = Carried.name(i);
      packed[i] = Carried.pack(col(positions[i]), type).as(positions[i]);
      // The encoder drops a column's metadata, such as its comment.
      unpacked[i] =
          Carried.unpack(col(positions[i]), type).as(fields[i].name(), fields[i].metadata());
    }
    unpacked[fields.length] = col("counts").as(output);

    Dataset<Row> carried = rows.toDF(positions).select(packed);
    StructType schema = carried.schema().add("counts", CountsStruct.TYPE);
    PairReader pairs =
        new PairReader(references, hypotheses, labels(fields, references, hypotheses), nulls);
    MapPartitionsFunction<Row, Row> scoring = input -> new ScoredRows(input, pairs, configJson);
    return carried
        .as(Carried.encoder(carried.schema()))
        .mapPartitions(scoring, Carried.encoder(schema))
        .select(unpacked);
  }

  /**
   * Runs a job that adds every row to an evaluation, and gives that on the driver, to report on,
   * compare, save or merge. Close it afterwards. Columns are named as for {@link #score}.
   *
   * @throws IllegalArgumentException if a column is missing or ambiguous, or a text column is not
   *     of strings
   */
  public Evaluation evaluate(Dataset<Row> rows, Columns columns, Analysis analysis) {
    return evaluateFromJson(rows, columns, analysis.toJson());
  }

  /** As {@link #evaluate}, with the analysis as a JSON object. */
  public Evaluation evaluateFromJson(Dataset<Row> rows, Columns columns, String analysis) {
    List<Column> selected = new ArrayList<>();
    InputColumn reference = select(textColumn(rows, columns.reference), selected);
    InputColumn hypothesis = select(textColumn(rows, columns.hypothesis), selected);
    InputColumn id = columns.id == null ? null : select(column(rows, columns.id), selected);
    InputColumn lang = columns.lang == null ? null : select(column(rows, columns.lang), selected);
    List<InputColumn> fields = new ArrayList<>();
    for (String field : columns.fields) {
      fields.add(select(column(rows, field), selected));
    }
    PairReader pairs =
        new PairReader(reference, hypothesis, id == null ? List.of() : List.of(id), nulls);

    byte[] empty;
    try (Scorer scorer = Scorer.fromJson(configJson, 1);
        Evaluation evaluation = scorer.newEvaluationFromJson(analysis)) {
      empty = evaluation.save();
    }
    String[] positions =
        IntStream.range(0, rows.columns().length).mapToObj(Carried::name).toArray(String[]::new);
    Dataset<Row> carried = rows.toDF(positions).select(selected.toArray(Column[]::new));
    return StateTree.merge(
        carried.toJavaRDD().mapPartitions(new PartitionEvaluation(empty, pairs, id, lang, fields)),
        empty);
  }

  /** Adds a column to a selection, as the bytes of a string, and gives its place there. */
  private static InputColumn select(InputColumn column, List<Column> selected) {
    int place = selected.size();
    Column text = col(Carried.name(column.index())).cast(DataTypes.StringType);
    selected.add(Carried.pack(text, DataTypes.StringType).as(Carried.name(place)));
    return new InputColumn(column.name(), place);
  }

  /** The first other columns that could hold a row's id. */
  private static List<InputColumn> labels(
      StructField[] fields, InputColumn reference, InputColumn hypothesis) {
    return IntStream.range(0, fields.length)
        .filter(i -> i != reference.index() && i != hypothesis.index())
        .filter(i -> canBeId(fields[i].dataType()))
        .limit(LABELS)
        .mapToObj(i -> new InputColumn(fields[i].name(), i))
        .toList();
  }

  private static boolean canBeId(DataType type) {
    return type instanceof StringType
        || type.equals(DataTypes.IntegerType)
        || type.equals(DataTypes.LongType);
  }

  private static InputColumn textColumn(Dataset<Row> rows, String name) {
    InputColumn column = column(rows, name);
    DataType type = rows.schema().fields()[column.index()].dataType();
    if (!(type instanceof StringType)) {
      throw new IllegalArgumentException(
          "column " + InputColumn.quote(name) + " holds " + type.simpleString() + ", not string");
    }
    return column;
  }

  private static InputColumn column(Dataset<Row> rows, String name) {
    List<Integer> found = find(rows, name);
    if (found.size() != 1) {
      throw new IllegalArgumentException(
          "column "
              + InputColumn.quote(name)
              + (found.isEmpty() ? " is missing" : " is ambiguous")
              + ": the columns are "
              + Arrays.stream(rows.columns()).map(InputColumn::quote).toList());
    }
    return new InputColumn(name, found.get(0));
  }

  /** The positions of the columns that the session takes this name to mean. */
  private static List<Integer> find(Dataset<Row> rows, String name) {
    boolean exact = Boolean.parseBoolean(rows.sparkSession().conf().get("spark.sql.caseSensitive"));
    String[] names = rows.columns();
    return IntStream.range(0, names.length)
        .filter(i -> exact ? name.equals(names[i]) : name.equalsIgnoreCase(names[i]))
        .boxed()
        .toList();
  }
}
