import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import werscore.Analysis;
import werscore.Config;
import werscore.Evaluation;
import werscore.report.Report;
import werscore.spark.Columns;
import werscore.spark.Nulls;
import werscore.spark.SparkScorer;
import werscore.spark.Totals;

class SparkExample {
  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Dataset<Row> calls =
        spark.sql(
            """
            VALUES ('ana', 'Turn the kitchen lights off.', 'turn the chicken lights off now'),
                   ('ana', 'Play some jazz', 'play some jazz'),
                   ('bo', 'Call my sister now', 'call my sister'),
                   ('bo', 'Stop', NULL) AS calls(speaker, said, heard)
            """);

    SparkScorer scorer = new SparkScorer(Config.DEFAULT).nulls(Nulls.SKIP);
    Dataset<Row> scored = scorer.score(calls, "said", "heard", "counts");
    scored
        .groupBy("speaker")
        .agg(Totals.of("counts"))
        .select("speaker", "total.errors", "total.error_rate", "total.skipped")
        .orderBy("speaker")
        .show();

    Columns columns = Columns.of("said", "heard").fields(List.of("speaker"));
    Analysis analysis = Analysis.DEFAULT.slices(List.of("speaker"));
    try (Evaluation evaluation = scorer.evaluate(calls, columns, analysis)) {
      Report report = evaluation.typedReport();
      System.out.println(report.metric() + " " + report.rate());
      System.out.println(report.errors().substitutions());
    }
    spark.stop();
  }
}
