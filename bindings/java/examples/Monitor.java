import java.util.List;
import java.util.Map;
import werscore.Analysis;
import werscore.Evaluation;
import werscore.Metadata;
import werscore.Scorer;
import werscore.report.Slice;

class Monitor {
  public static void main(String[] args) {
    byte[] state;
    try (Scorer scorer = new Scorer();
        Evaluation live = scorer.newEvaluation(Analysis.DEFAULT.slices(List.of("tenant")))) {
      Metadata acme = Metadata.NONE.id("call-1").lang("en").fields(Map.of("tenant", "acme"));
      live.add("Play some jazz now.", "play some chess now", acme);
      try (Evaluation window = live.take()) {
        state = window.save();
      }
      System.out.println("live " + live.totals());
    }

    try (Evaluation restored = Evaluation.load(state)) {
      for (Slice slice : restored.typedReport().slices().get("tenant")) {
        System.out.println(slice.value() + " " + slice.metric() + " " + slice.rate());
      }
    }
  }
}
