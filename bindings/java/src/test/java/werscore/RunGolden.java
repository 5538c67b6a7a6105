package werscore;

import java.util.List;

/** Runs the golden cases with no test runner, on whichever JVM and jar it is given. */
final class RunGolden {
  private RunGolden() {}

  public static void main(String[] args) throws Exception {
    List<String> rows = GoldenTest.rows().toList();
    for (String row : rows) {
      new GoldenTest().everyCallAgreesWithTheRow(row);
    }
    System.out.println(rows.size() + " golden cases pass on " + Platform.current());
  }
}
