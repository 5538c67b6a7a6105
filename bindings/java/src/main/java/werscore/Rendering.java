package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;

/** Results as people read them: as text, Markdown, LaTeX, CSV or HTML. */
public final class Rendering {
  private Rendering() {}

  /** The summary of a report, the ranking of a comparison or the table of a leaderboard. */
  public static String render(String json, RenderOptions options) {
    return call(json, options, Native::render);
  }

  /** An alignment, in columns or as HTML. */
  public static String render(Alignment alignment, RenderOptions options) {
    List<Object> edits = new ArrayList<>();
    for (Edit edit : alignment.edits()) {
      Map<String, Object> step = new HashMap<>();
      step.put("op", edit.op().name().toLowerCase(Locale.ROOT));
      step.put("reference", Collections.singletonMap("start", edit.reference().start()));
      step.put("hypothesis", Collections.singletonMap("start", edit.hypothesis().start()));
      step.put("reference_token", edit.referenceToken());
      step.put("hypothesis_token", edit.hypothesisToken());
      edits.add(step);
    }
    Map<String, Object> json = new HashMap<>();
    json.put("edits", edits);
    json.put("reference", alignment.reference());
    json.put("hypothesis", alignment.hypothesis());
    return render(Json.write(json), options);
  }

  /**
   * One HTML page with charts and every alignment, from the JSON of a report or a comparison and
   * the corpus that each system was scored on.
   */
  public static String page(String json, RenderOptions options, Corpus... corpora) {
    Corpus[] held = corpora.clone();
    long[] addresses = new long[held.length];
    int acquired = 0;
    try {
      for (; acquired < held.length; acquired++) {
        addresses[acquired] = held[acquired].handle.acquire();
      }
      return call(json, options, frame -> Native.renderPage(frame, addresses));
    } finally {
      for (int i = 0; i < acquired; i++) {
        held[i].handle.release();
      }
    }
  }

  private static String call(String json, RenderOptions options, LongFunction<byte[]> function) {
    Frame frame = new Frame();
    try {
      frame.begin(2);
      frame.add(json, "the result", -1);
      frame.add(options.toString(), "options", -1);
      return new String(function.apply(frame.address()), UTF_8);
    } finally {
      frame.free();
    }
  }
}
