import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.concurrent.Executors;
import werscore.Scorer;
import werscore.WerscoreException;

/** Shares one scorer between request threads. POST two lines: the reference, the hypothesis. */
final class Service {
  private static final int MAX_BODY_BYTES = 1 << 20;

  private Service() {}

  public static void main(String[] args) throws IOException {
    int port = args.length > 0 ? Integer.parseInt(args[0]) : 8080;
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    Scorer scorer = new Scorer();
    server.createContext("/score", exchange -> score(scorer, exchange));
    server.setExecutor(Executors.newFixedThreadPool(8));
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.stop(1);
                  scorer.close();
                }));
    server.start();
    System.out.println("listening on port " + server.getAddress().getPort());
  }

  private static void score(Scorer scorer, HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      reply(exchange, 413, "the body is over " + MAX_BODY_BYTES + " bytes");
      return;
    }
    try {
      List<String> lines =
          UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString().lines().toList();
      if (lines.size() == 2) {
        reply(exchange, 200, scorer.score(lines.get(0), lines.get(1)).toString());
      } else {
        reply(exchange, 400, "send a reference line and a hypothesis line");
      }
    } catch (CharacterCodingException error) {
      reply(exchange, 400, "the body is not UTF-8");
    } catch (WerscoreException error) {
      reply(exchange, 422, error.getMessage());
    }
  }

  private static void reply(HttpExchange exchange, int status, String text) throws IOException {
    try (exchange) {
      byte[] body = (text + "\n").getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
