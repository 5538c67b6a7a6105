package werscore.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import werscore.Analysis;
import werscore.Config;
import werscore.Counts;
import werscore.Evaluation;
import werscore.Metric;
import werscore.Scorer;
import werscore.WerscoreException;

/** Runs on two executor processes, which get the two jars as they would from spark-submit. */
class ClusterTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("checkout")).normalize();
  private static final SparkScorer SCORER = new SparkScorer(Config.DEFAULT);

  @TempDir static Path folder;
  private static SparkSession spark;
  private static List<Row> corpus;

  @BeforeAll
  static void start() throws IOException {
    spark =
        SparkSession.builder()
            .master("local-cluster[2,1,1024]")
            .config(
                "spark.jars",
                CHECKOUT.resolve("target/java/maven/werscore.jar").toUri()
                    + ","
                    + CHECKOUT.resolve("target/spark/maven/werscore-spark.jar").toUri())
            .config("spark.executor.extraClassPath", CHECKOUT + "/target/spark/maven/test-classes")
            .config("spark.ui.enabled", false)
            // No setting stops the status pages of the master and workers. The POM keeps them on
            // loopback, and this makes them read-only.
            .config("spark.ui.killEnabled", false)
            .config("spark.cores.max", 2)
            .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
            .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "300s")
            .config("spark.locality.wait", 0)
            .config("spark.task.maxFailures", 2)
            .config("spark.sql.shuffle.partitions", 3)
            .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
            .getOrCreate();
    corpus = Corpus.rows();
    frame(Corpus.SCHEMA, corpus).write().parquet(folder.resolve("corpus").toString());
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static Dataset<Row> frame(String schema, List<Row> rows) {
    return spark.createDataFrame(rows, StructType.fromDDL(schema));
  }

  private static Dataset<Row> pair(String reference, String hypothesis) {
    return frame(
        "ref string, hyp string",
        List.of(RowFactory.create("a b", "a c"), RowFactory.create(reference, hypothesis)));
  }

  private static Dataset<Row> parquet() {
    return spark.read().parquet(folder.resolve("corpus").toString());
  }

  private static Dataset<Row> score(SparkScorer scorer, Dataset<Row> rows) {
    return scorer.score(rows, "ref", "hyp", "counts");
  }

  private static Row total(Dataset<Row> scored) {
    return scored.agg(Totals.of("counts")).first().getStruct(0);
  }

  private static void assertCounts(Counts expected, Row struct) {
    assertEquals(expected.hits(), struct.<Long>getAs("hits"));
    assertEquals(expected.substitutions(), struct.<Long>getAs("substitutions"));
    assertEquals(expected.deletions(), struct.<Long>getAs("deletions"));
    assertEquals(expected.insertions(), struct.<Long>getAs("insertions"));
    assertEquals(expected.utterances(), struct.<Long>getAs("utterances"));
    assertEquals(expected.wrongUtterances(), struct.<Long>getAs("wrong_utterances"));
    assertEquals(expected.errors(), struct.<Long>getAs("errors"));
    assertEquals(expected.referenceLength(), struct.<Long>getAs("reference_length"));
    assertRate(expected, Metric.ERROR_RATE, struct);
  }

  private static void assertRate(Counts expected, Metric metric, Row struct) {
    Double rate = expected.rate(metric);
    assertEquals(rate.isNaN() ? null : rate, struct.getAs(metric.name().toLowerCase(Locale.ROOT)));
  }

  private static void assertTotal(Counts expected, long skipped, Row struct) {
    assertCounts(expected, struct);
    Arrays.stream(Metric.values()).forEach(metric -> assertRate(expected, metric, struct));
    assertEquals(skipped, struct.<Long>getAs("skipped"));
  }

  private static void assertFails(String message, Executable call) {
    String actual = assertThrows(Exception.class, call).getMessage();
    assertTrue(actual.contains(message), actual);
  }

  @ParameterizedTest
  @CsvSource({"1,", "2,", "7,", "25,20"})
  void totalsAndSlicesEqualThoseOfOneProcess(int partitions, Integer limit) {
    List<Row> rows = limit == null ? corpus : corpus.subList(0, limit);
    Map<String, Counts> speakers = new HashMap<>();
    try (Scorer scorer = new Scorer()) {
      for (Row row : rows) {
        Counts counts = scorer.score(row.getString(2), row.getString(3));
        speakers.merge(row.getString(1), counts, Counts::plus);
      }
    }
    Dataset<Row> input = parquet();
    if (limit != null) {
      input = input.where(col("id").isin(rows.stream().map(row -> row.get(0)).toArray()));
    }
    Dataset<Row> scored = score(SCORER, input.repartition(partitions));
    assertEquals(partitions, scored.rdd().getNumPartitions());

    assertTotal(speakers.values().stream().reduce(Counts.ZERO, Counts::plus), 0, total(scored));
    List<Row> slices = scored.groupBy("speaker").agg(Totals.of("counts")).collectAsList();
    assertEquals(speakers.size(), slices.size());
    slices.forEach(
        slice -> assertTotal(speakers.remove(slice.getString(0)), 0, slice.getStruct(1)));
  }

  @Test
  void aTreeOfStatesGivesTheReportOfOneRun() {
    Analysis analysis = Analysis.DEFAULT.slices(List.of("speaker+odd", "lang")).draws(100);
    Columns columns =
        Columns.of("ref", "hyp").id("id").lang("lang").fields(List.of("speaker", "odd"));
    Dataset<Row> rows =
        parquet()
            .selectExpr("*", "if(id like '%1', 'de', null) lang", "length(ref) % 2 odd")
            .withColumn("hyp", expr("if(id like '%07', null, hyp)"));
    try (Scorer scorer = new Scorer();
        Evaluation one = scorer.newEvaluation(analysis);
        Evaluation tree =
            SCORER
                .nulls(Nulls.SKIP)
                .evaluate(rows.repartition(StateTree.FAN_IN + 2), columns, analysis)) {
      for (Row row : rows.collectAsList()) {
        if (row.isNullAt(3)) {
          one.skip(1);
          continue;
        }
        werscore.Metadata metadata =
            werscore.Metadata.NONE
                .id(row.getString(0))
                .lang(row.isNullAt(4) ? "" : row.getString(4))
                .fields(Map.of("speaker", row.getString(1), "odd", row.get(5).toString()));
        one.add(row.getString(2), row.getString(3), metadata);
      }
      assertEquals(one.report(), tree.report());
      assertTrue(tree.typedReport().uncertainty().interval().low() > 0);
      assertFalse(tree.typedReport().errors().substitutions().isEmpty());
    }
  }

  /** Gives a hypothesis, but fails a task's first attempt once that has added a batch. */
  private record FailsOnce() implements UDF1<Long, String> {
    @Override
    public String call(Long row) throws IOException {
      if (row > Batches.ROWS && TaskContext.get().attemptNumber() == 0) {
        throw new IOException("the first attempt fails");
      }
      return "a c";
    }
  }

  @Test
  void aRetriedTaskCountsOnce() {
    Dataset<Row> rows =
        spark
            .range(0, 2000, 1, 1)
            .withColumn("ref", lit("a b"))
            .withColumn("hyp", udf(new FailsOnce(), DataTypes.StringType).apply(col("id")));
    Columns columns = Columns.of("ref", "hyp").id("id");
    try (Evaluation all = SCORER.evaluate(rows, columns, Analysis.DEFAULT);
        Evaluation none = SCORER.evaluate(rows.limit(0), columns, Analysis.DEFAULT)) {
      assertEquals(new Counts(2000, 2000, 0, 0, 2000, 2000), all.totals());
      assertEquals(Counts.ZERO, none.totals());
    }
    assertFails(
        "\"x\" is missing", () -> SCORER.evaluate(rows, columns.lang("x"), Analysis.DEFAULT));
  }

  @Test
  void twoOtherProcessesScoreEveryRowOnce() {
    // No shuffle parts the scoring from this column, so one task computes both.
    List<Row> scored =
        score(SCORER, parquet().repartition(7))
            .withColumn("pid", expr("reflect('java.lang.ProcessHandle', 'current')"))
            .collectAsList();
    Set<Long> processes = new HashSet<>();
    Set<Row> kept = new HashSet<>();
    try (Scorer scorer = new Scorer()) {
      for (Row row : scored) {
        assertCounts(scorer.score(row.getString(2), row.getString(3)), row.getStruct(4));
        kept.add(RowFactory.create(row.get(0), row.get(1), row.get(2), row.get(3)));
        processes.add(Long.parseLong(row.getAs("pid")));
      }
    }
    assertEquals(corpus.size(), scored.size());
    assertEquals(new HashSet<>(corpus), kept);
    assertEquals(2, processes.size());
    assertFalse(processes.contains(ProcessHandle.current().pid()));
  }

  @Test
  void goldenTextsPass() throws IOException {
    List<Counts> expected = new ArrayList<>();
    Dataset<Row> all = null;
    for (String line : Files.readAllLines(CHECKOUT.resolve("tests/data/golden.tsv"))) {
      String[] field = line.split("\t", -1);
      if (field[0].equals("text")) {
        Row row = RowFactory.create(expected.size(), decode(field[2]), decode(field[3]));
        Dataset<Row> input = frame("n int, ref string, hyp string", List.of(row));
        Dataset<Row> scored = score(SparkScorer.fromJson(field[1]), input);
        all = all == null ? scored : all.union(scored);
        long[] n = Arrays.stream(field[4].split(" ")).mapToLong(Long::parseLong).toArray();
        expected.add(new Counts(n[0], n[1], n[2], n[3], 1, Long.signum(n[1] + n[2] + n[3])));
      }
    }
    List<Row> rows = all.collectAsList();
    assertEquals(expected.size(), rows.size());
    rows.forEach(row -> assertCounts(expected.get(row.getInt(0)), row.getStruct(3)));
  }

  private static String decode(String field) {
    return URLDecoder.decode(field.replace("+", "%2B"), UTF_8);
  }

  @Test
  void aNullIsAnErrorUnlessTheCallerChooses() {
    Dataset<Row> rows = pair("x y z", null).union(pair(null, "x")).coalesce(1);
    assertFails(
        "where \"ref\" is \"x y z\", \"hyp\" is null: column \"hyp\" is null",
        () -> total(score(SCORER, pair("x y z", null))));
    assertTotal(new Counts(2, 2, 3, 1, 4, 4), 0, total(score(SCORER.nulls(Nulls.EMPTY), rows)));

    Dataset<Row> skipping = score(SCORER.nulls(Nulls.SKIP), rows);
    assertTotal(new Counts(2, 2, 0, 0, 2, 2), 2, total(skipping));
    for (Row row : skipping.collectAsList()) {
      assertEquals(row.isNullAt(0) || row.isNullAt(1), row.isNullAt(2));
    }
    assertTotal(Counts.ZERO, 1, total(score(SCORER.nulls(Nulls.SKIP), rows.where("hyp is null"))));
    assertTotal(Counts.ZERO, 0, total(score(SCORER, rows.limit(0))));
  }

  @Test
  void twoSystemsShareAFrame() {
    Dataset<Row> first = score(SCORER, pair("x", "x").withColumn("other", lit("a b")));
    Dataset<Row> both = SCORER.score(first, "ref", "other", "second");
    Row totals = both.agg(Totals.of("counts"), Totals.of("second")).first();
    assertTotal(new Counts(2, 1, 0, 0, 2, 1), 0, totals.getStruct(0));
    assertTotal(new Counts(2, 1, 0, 1, 2, 1), 0, totals.getStruct(1));
  }

  @Test
  void aBadRowIsQuoted() {
    SparkScorer marked = new SparkScorer(Config.DEFAULT.alternatives(true));
    assertFails(
        "\"ref\" is \"a\\x1b\", \"hyp\" is \"a { b\": hypothesis, byte 2: `{` is never closed",
        () -> score(marked, pair("a\u001b", "a { b").coalesce(1)).collectAsList());
    assertFails(
        "column \"ref\" is not valid UTF-8",
        () -> total(score(SCORER, spark.sql("select cast(x'61ff' as string) ref, 'a' hyp"))));
    SparkScorer raw = new SparkScorer(Config.DEFAULT.preset(Config.Preset.RAW));
    assertTotal(new Counts(2, 1, 0, 0, 2, 1), 0, total(score(raw, pair("\ufffd", "\ufffd"))));
  }

  @Test
  void aBadRowIsNamedByItsFirstColumns() {
    Dataset<Row> rows =
        spark.sql(
            "select 0.5 weight, id, 'ana' speaker, if(id = 1500, null, 'a') ref, 'a' hyp,"
                + " 7 take, 'unsaid' fourth from range(0, 2000, 1, 1)");
    assertFails(
        "where \"id\" is 1500, \"speaker\" is \"ana\", \"take\" is 7, \"ref\" is null,",
        () -> total(score(SCORER, rows)));
  }

  @Test
  void aNullKeyIsAGroupAndALongRowIsWhole() {
    Dataset<Row> rows =
        spark.sql(
            "values (null, repeat('word ', 1000000), repeat('word ', 999999) || 'bird'),"
                + " (null, 'a', ''), ('x', '', 'a') as t(total, ref, hyp)");
    List<Row> groups =
        score(SCORER, rows)
            .groupBy("total")
            .agg(Totals.of("counts").as("sum"))
            .orderBy("total")
            .collectAsList();
    assertEquals(Arrays.asList(null, "x"), groups.stream().map(row -> row.get(0)).toList());
    assertTotal(new Counts(999999, 1, 1, 0, 2, 2), 0, groups.get(0).getAs("sum"));
    assertTotal(new Counts(0, 0, 0, 1, 1, 1), 0, groups.get(1).getAs("sum"));
  }

  @Test
  void otherColumnsKeepValuesThatJavaObjectsWouldChange() {
    Dataset<Row> rows =
        spark.sql(
            "select 'a' ref, 'a' hyp, s, array(map(s, struct(s, s))) nested,"
                + " array(date'1582-10-10') days, interval 3 days pause, interval 2 months age"
                + " from (select cast(x'61ff' as string) s)");
    Row kept =
        score(SCORER, rows)
            .selectExpr(
                "hex(s)",
                "hex(map_keys(nested[0])[0])",
                "hex(cast(map_values(nested[0])[0] as struct<a: string, b: string>).b)",
                "cast(days[0] as string)",
                "typeof(pause)",
                "typeof(age)")
            .first();
    assertEquals(
        RowFactory.create("61FF", "61FF", "61FF", "1582-10-10", "interval day", "interval month"),
        kept);
  }

  @Test
  void badConfigsAndColumnsFailOnTheDriver() {
    assertThrows(WerscoreException.class, () -> SparkScorer.fromJson("{\"preset\":\"none\"}"));
    Dataset<Row> rows = pair("a", "a").withColumn("n", lit(1));
    assertFails(
        "column \"text\" is missing: the columns are [\"ref\", \"hyp\", \"n\"]",
        () -> SCORER.score(rows, "text", "hyp", "counts"));
    assertFails("\"n\" holds int, not string", () -> SCORER.score(rows, "ref", "n", "counts"));
    assertFails("\"N\" exists already", () -> SCORER.score(rows, "ref", "hyp", "N"));
    assertFails("\"ref\" is ambiguous", () -> score(SCORER, rows.toDF("ref", "hyp", "REF")));
  }

  @Test
  void otherColumnsSurviveWhateverTheirNamesAndTypes() {
    Dataset<Row> rows =
        spark
            .sql(
                "select 'a b', 'a', array(1.5, null), map('k', named_struct('x.y', 1)),"
                    + " timestamp'2020-02-29 01:02:03.456789', date'2020-02-29', x'00ff'")
            .toDF("a.b", "c`d", "same", "same", "c0", "x y", "reference")
            .withMetadata("c0", Metadata.fromJson("{\"comment\":\"when\"}"));
    Dataset<Row> scored = SCORER.score(rows, "a.b", "c`d", "e.`f");
    assertEquals(rows.schema().toDDL(), scored.drop("e.`f").schema().toDDL());
    Row row = scored.first();
    Object[] kept = new Object[7];
    Arrays.setAll(kept, row::get);
    assertEquals(rows.first(), RowFactory.create(kept));
    assertTotal(
        new Counts(1, 0, 1, 0, 1, 1), 0, scored.agg(Totals.of("e.`f")).first().getStruct(0));
  }
}
