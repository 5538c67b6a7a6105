package werscore;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Takes a jar and a number, and scores under so many class loaders at once, as a server may. */
final class ManyLoaders {
  private ManyLoaders() {}

  public static void main(String[] args) throws Exception {
    URL[] jar = {Path.of(args[0]).toUri().toURL()};
    List<Object> scorers = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(args[1]); i++) {
      ClassLoader loader = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader());
      scorers.add(loader.loadClass("werscore.Scorer").getConstructor().newInstance());
    }
    for (Object scorer : scorers) {
      var score = scorer.getClass().getMethod("score", String.class, String.class);
      System.out.print(score.invoke(scorer, "play some jazz", "play jazz") + ";");
    }
  }
}
