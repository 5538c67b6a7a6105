package werscore;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How files are read and paired. What is not set is decided from the files. Immutable: each option
 * gives a changed copy.
 *
 * <pre>{@code
 * ReadOptions options = ReadOptions.DEFAULT.missing(ReadOptions.Missing.EMPTY);
 * }</pre>
 */
public final class ReadOptions extends JsonBacked {
  private static final long serialVersionUID = 1;

  /** Nothing is set. */
  public static final ReadOptions DEFAULT = new ReadOptions(JsonObject.EMPTY);

  /** The layout of a transcript. */
  public enum Format {
    /** An id, then its words, on each line. */
    KALDI,
    /** One utterance a line. */
    LINES,
    /** The whole file is one utterance. */
    DOCUMENT,
    /** A JSON object on each line. */
    JSONL,
    /** A table, split at commas, semicolons or bars. */
    CSV,
    /** A table, split at tabs. */
    TSV,
    /** NIST's transcripts. */
    TRN,
    /** NIST's segments. */
    STM,
    /** NIST's timed words. */
    CTM,
    /** A JSON list of segments. */
    SEGLST,
    /** A recogniser's JSON, a list of rows, or texts by id. */
    JSON,
    /** SubRip subtitles. */
    SRT,
    /** WebVTT subtitles. */
    VTT,
    /** Whisper's console lines. */
    CONSOLE,
    /** Rev's NLP files. */
    NLP,
    /** icefall's recogs. */
    RECOGS,
    /** NIST's RTTM. */
    RTTM,
    /** A Parquet table. */
    PARQUET,
    /** An Excel workbook. */
    XLSX
  }

  /** What to do with an id that only one side has. */
  public enum Missing {
    /** Fails and names it. The default. */
    ERROR,
    /** Scores a missing hypothesis as empty. */
    EMPTY,
    /** Leaves it out, and counts it in the report. */
    SKIP
  }

  private ReadOptions(JsonObject values) {
    super(values);
  }

  /** The layout of both sides. */
  public ReadOptions format(Format value) {
    return with("format", value);
  }

  /** The layout of the reference alone. */
  public ReadOptions refFormat(Format value) {
    return with("ref_format", value);
  }

  /** The layout of the hypothesis alone. */
  public ReadOptions hypFormat(Format value) {
    return with("hyp_format", value);
  }

  /** The encoding of files that have no byte order mark, in place of UTF-8. */
  public ReadOptions encoding(String value) {
    return with("encoding", value);
  }

  /** The encoding of the reference alone. */
  public ReadOptions refEncoding(String value) {
    return with("ref_encoding", value);
  }

  /** The encoding of the hypothesis alone. */
  public ReadOptions hypEncoding(String value) {
    return with("hyp_encoding", value);
  }

  /** The key under which a JSON file has its rows, with dots between nested keys. */
  public ReadOptions rowsKey(String value) {
    return with("rows_key", value);
  }

  /** The column or JSON key of the reference. */
  public ReadOptions refColumn(String value) {
    return with("ref_column", value);
  }

  /** The column or JSON key of the hypothesis. */
  public ReadOptions hypColumn(String value) {
    return with("hyp_column", value);
  }

  /** The column or JSON key of the id; "none" pairs rows by position. */
  public ReadOptions idColumn(String value) {
    return with("id_column", value);
  }

  /** The column or JSON key of the audio's length in seconds, or "none". */
  public ReadOptions durationColumn(String value) {
    return with("duration_column", value);
  }

  /** The column or JSON key of the recogniser's time, or "none". */
  public ReadOptions processingColumn(String value) {
    return with("processing_column", value);
  }

  /** A regular expression whose match in a name, or first group, is the id. */
  public ReadOptions idPattern(String value) {
    return with("id_pattern", value);
  }

  /** The field whose rows are scored as one recording. */
  public ReadOptions joinBy(String value) {
    return with("join_by", value);
  }

  /** What to do with an id that only one side has. */
  public ReadOptions missing(Missing value) {
    return with("missing", value);
  }

  /** Further references. For each utterance, the one that fits best counts. */
  public ReadOptions alsoRef(List<Path> value) {
    return with("also_ref", value);
  }

  /** Tables of fields, with a row for each id or each speaker. */
  public ReadOptions metadata(List<Path> value) {
    return with("metadata", value);
  }

  /** A file with an id and its speaker on each line. */
  public ReadOptions utt2spk(Path value) {
    return with("utt2spk", value);
  }

  /** The speaker is the id up to this text or, if it is empty, up to its first - or _. */
  public ReadOptions speakerFromId(String value) {
    return with("speaker_from_id", value);
  }

  /** By the name of a list, a file with an id and its keywords on each line. */
  public ReadOptions utteranceKeywords(Map<String, Path> value) {
    return with("utterance_keywords", value);
  }

  /** Whether alternatives in braces are plain text, not markup that the config must read. */
  public ReadOptions plainBraces(boolean value) {
    return with("plain_braces", value);
  }

  private ReadOptions with(String key, Object value) {
    return new ReadOptions(values.with(key, value));
  }
}
