import java.util.List;
import werscore.Config;
import werscore.Counts;
import werscore.Edit;
import werscore.Scorer;

class Example {
  public static void main(String[] args) {
    try (Scorer scorer = new Scorer(Config.DEFAULT.preset(Config.Preset.BASIC))) {
      String reference = "Turn the kitchen lights off.";
      String hypothesis = "turn the chicken lights off now";
      System.out.println("WER " + scorer.score(reference, hypothesis).errorRate());

      for (Edit edit : scorer.align(reference, hypothesis).edits()) {
        if (edit.op() == Edit.Op.SUBSTITUTION) {
          String said = reference.substring(edit.reference().start(), edit.reference().end());
          System.out.println(said + " -> " + edit.hypothesisToken());
        }
      }

      Counts total = scorer.scoreBatch(List.of("play jazz", "stop"), List.of("play", "stop"));
      System.out.println(total);
    }
  }
}
