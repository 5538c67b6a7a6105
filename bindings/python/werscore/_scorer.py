"""The scorer: a config ready to score with, and its threads."""

from __future__ import annotations

import json
from array import array
from collections.abc import Iterable
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._alignment import Alignment, read_alignment
from ._arrays import Integers, flat_lists, like, padded_lists, table
from ._batch_alignment import BatchAlignment, align_flags
from ._corpus import Corpus, file_arguments
from ._counts import Counts, NBest, NBestLists, Scores
from ._evaluation import Evaluation
from ._handles import Job, Resource, watch
from ._ids import id_batch, id_list, id_nbest, id_pair, with_signed_ids
from ._inputs import json_bytes, json_list, ordered, paired
from ._lattice import Lattice, OraclePath, oracle_arguments
from ._options import Analysis, Config, MeetingOptions, ReadOptions
from ._segments import Segment
from ._stream import Stream
from ._tables import Table, table_cells
from ._tokens import Tokens, token_batch
from ._typing import FilePath
from .reports import FileReport, Leaderboard, MeetingReport

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Ids = Iterable[int]


class Scorer(Resource):
    """Scores with one config. Make one and share it between threads, or pickle it to processes.

    `threads` is the most that a batch uses, with 0 for one per core.
    """

    def __init__(self, *, threads: int = 0, **config: Unpack[Config]) -> None:
        text = json_bytes(config, "config").decode()
        self.__setstate__((with_signed_ids(text) if "ignore_ids" in config else text, threads))

    @classmethod
    def from_json(cls, config: str, *, threads: int = 0) -> Self:
        """Takes the config as the JSON that the command and the other languages use."""
        scorer = cls.__new__(cls)
        scorer.__setstate__((config, threads))
        return scorer

    def __getstate__(self) -> tuple[str, int]:
        return _native.context_config(self._handle), self._threads

    def __setstate__(self, state: tuple[str, int]) -> None:
        config, self._threads = state
        super().__init__(_native.context_new(config, self._threads))

    @property
    def config(self) -> Config:
        """The config, as keywords that make the same scorer."""
        config: Config = json.loads(_native.context_config(self._handle))
        return config

    @property
    def signature(self) -> str:
        """Covers all that can change a score. Scores are comparable when theirs are equal."""
        return _native.context_signature(self._handle)

    def normalize(self, text: str) -> str:
        """The text as it is scored."""
        return _native.normalize(self._handle, text)

    def readings(self, text: str) -> list[list[str]]:
        """Each part of the text with its readings under `spoken`, the commonest first."""
        lines = _native.readings(self._handle, text).split("\t\n")
        return [line.split("\t") for line in lines[:-1]]

    def score(self, reference: str, hypothesis: str, *, job: Job | None = None) -> Counts:
        """Normalises two texts and counts the errors of the hypothesis."""
        return Counts._make(_native.score(self._handle, reference, hypothesis, watch(job)))

    def score_tokens(
        self, reference: Tokens, hypothesis: Tokens, *, job: Job | None = None
    ) -> Counts:
        """Scores the caller's own tokens, which are not normalised."""
        sides = ordered(reference, "reference"), ordered(hypothesis, "hypothesis")
        return Counts._make(_native.score_tokens(self._handle, *sides, watch(job)))

    def score_ids(self, reference: Ids, hypothesis: Ids, *, job: Job | None = None) -> Counts:
        """Scores 32-bit ids, signed or unsigned. Those in `ignore_ids` are skipped."""
        sides = id_pair(reference, hypothesis)
        return Counts._make(_native.score_ids(self._handle, *sides, watch(job)))

    def score_batch(
        self, references: Iterable[str], hypotheses: Iterable[str], *, job: Job | None = None
    ) -> Scores:
        """Scores each hypothesis against the reference in the same position."""
        sides = paired(references, hypotheses)
        total, rows = _native.score_batch(self._handle, *sides, watch(job))
        return Scores(rows, Counts._make(total))

    def score_batch_ids(
        self, references: Iterable[Ids], hypotheses: Iterable[Ids], *, job: Job | None = None
    ) -> Scores:
        """As `score_batch`, for ids."""
        packed = id_batch(references, hypotheses)
        total, rows = _native.score_batch_ids(self._handle, *packed, watch(job))
        return Scores(rows, Counts._make(total))

    def score_nbest(
        self, reference: str, hypotheses: Iterable[str], *, job: Job | None = None
    ) -> NBest:
        """Scores one or more hypotheses against one reference."""
        hypotheses = ordered(hypotheses, "hypotheses")
        oracle, rows = _native.score_nbest(self._handle, reference, hypotheses, watch(job))
        return NBest(oracle, Scores(rows))

    def score_nbest_ids(
        self, reference: Ids, hypotheses: Iterable[Ids], *, job: Job | None = None
    ) -> NBest:
        """As `score_nbest`, for ids."""
        packed = id_nbest(reference, hypotheses)
        oracle, rows = _native.score_nbest_ids(self._handle, *packed, watch(job))
        return NBest(oracle, Scores(rows))

    def score_nbest_lists(
        self,
        references: Integers,
        reference_splits: Integers,
        hypotheses: Integers,
        hypothesis_splits: Integers,
        list_splits: Integers,
        *,
        job: Job | None = None,
    ) -> NBestLists:
        """Scores many n-best lists from flat ids with row splits, as k2 holds them.

        `reference_splits` and `hypothesis_splits` cut ids into rows, and `list_splits` cuts the
        hypotheses into one list for each reference.
        """
        lists = flat_lists(references, reference_splits, hypotheses, hypothesis_splits, list_splits)
        oracles, rows = _native.score_nbest_lists(self._handle, *lists, watch(job))
        return NBestLists(array("q", oracles), Scores(rows))

    def nbest_errors(
        self,
        references: Integers,
        hypotheses: Integers,
        *,
        reference_lengths: Integers | None = None,
        hypothesis_lengths: Integers | None = None,
        padding: int | None = None,
        job: Job | None = None,
    ) -> Any:
        """The `[B, N]` errors of padded `[B, N, T]` hypotheses against `[B, T]` references.

        Ids past a row's length are skipped, and so is `padding`. The result is a NumPy array if
        `hypotheses` has the array protocol, and otherwise a memoryview.
        """
        lists, shape = padded_lists(
            references, reference_lengths, hypotheses, hypothesis_lengths, padding
        )
        _, rows = _native.score_nbest_lists(self._handle, *lists, watch(job))
        return like(hypotheses, _native.errors_of(rows), shape)

    def score_partial(self, reference: str, hypothesis: str, *, job: Job | None = None) -> Counts:
        """Scores against the best prefix of the reference, of `reference_length` tokens.

        That is the prefix with the fewest errors, then the most hits, then the longest.
        """
        return Counts._make(_native.score_partial(self._handle, reference, hypothesis, watch(job)))

    def score_partial_tokens(
        self, reference: Tokens, hypothesis: Tokens, *, job: Job | None = None
    ) -> Counts:
        """As `score_partial`, for the caller's own tokens."""
        sides = ordered(reference, "reference"), ordered(hypothesis, "hypothesis")
        return Counts._make(_native.score_partial_tokens(self._handle, *sides, watch(job)))

    def score_partial_ids(
        self, reference: Ids, hypothesis: Ids, *, job: Job | None = None
    ) -> Counts:
        """As `score_partial`, for ids."""
        sides = id_pair(reference, hypothesis)
        return Counts._make(_native.score_partial_ids(self._handle, *sides, watch(job)))

    def all_pairs(self, hypotheses: Iterable[str], *, job: Job | None = None) -> memoryview:
        """The errors between every two hypotheses, as `[i, j]`, for minimum Bayes risk."""
        texts = ordered(hypotheses, "hypotheses")
        errors, count = _native.all_pairs(self._handle, texts, watch(job))
        return table(errors, "i", (count, count))

    def all_pairs_tokens(
        self, hypotheses: Iterable[Tokens], *, job: Job | None = None
    ) -> memoryview:
        """As `all_pairs`, for the caller's own tokens."""
        rows = [ordered(row, "each hypothesis") for row in ordered(hypotheses, "hypotheses")]
        offsets = array("Q", accumulate(map(len, rows), initial=0)).tobytes()
        tokens = chain.from_iterable(rows)
        errors, count = _native.all_pairs_tokens(self._handle, tokens, offsets, watch(job))
        return table(errors, "i", (count, count))

    def all_pairs_ids(self, hypotheses: Iterable[Ids], *, job: Job | None = None) -> memoryview:
        """As `all_pairs`, for ids."""
        errors, count = _native.all_pairs_ids(self._handle, *id_list(hypotheses), watch(job))
        return table(errors, "i", (count, count))

    def align(self, reference: str, hypothesis: str, *, job: Job | None = None) -> Alignment:
        """Aligns two texts, as `score` scores them."""
        native = _native.align(self._handle, reference, hypothesis, watch(job))
        return read_alignment(native, reference, hypothesis)

    def align_tokens(
        self, reference: Tokens, hypothesis: Tokens, *, job: Job | None = None
    ) -> Alignment:
        """Aligns tokens, as `score_tokens` scores them."""
        sides = ordered(reference, "reference"), ordered(hypothesis, "hypothesis")
        alignment = read_alignment(_native.align_tokens(self._handle, *sides, watch(job)))
        alignment._tokens = sides
        return alignment

    def align_ids(self, reference: Ids, hypothesis: Ids, *, job: Job | None = None) -> Alignment:
        """Aligns ids, as `score_ids` scores them. Ignored ids are in no edit."""
        sides = id_pair(reference, hypothesis)
        return read_alignment(_native.align_ids(self._handle, *sides, watch(job)))

    def align_batch(
        self,
        references: Iterable[str],
        hypotheses: Iterable[str],
        *,
        errors_only: bool = False,
        spans: bool = False,
        job: Job | None = None,
    ) -> BatchAlignment:
        """Aligns each hypothesis with the reference in the same position, as `align` does.

        `errors_only` leaves out the runs of hits. With `spans`, runs slice the texts themselves.
        """
        # Tuples, since spans are read later and the caller's lists may have changed by then.
        left, right = map(tuple, paired(references, hypotheses))
        flags = align_flags(errors_only=errors_only, spans=spans)
        native = _native.align_batch(self._handle, left, right, flags, watch(job))
        return BatchAlignment(native, left, right) if spans else BatchAlignment(native)

    def align_batch_tokens(
        self,
        references: Iterable[Tokens],
        hypotheses: Iterable[Tokens],
        *,
        errors_only: bool = False,
        job: Job | None = None,
    ) -> BatchAlignment:
        """As `align_batch`, for the caller's own tokens."""
        packed, flags = token_batch(references, hypotheses), align_flags(errors_only=errors_only)
        return BatchAlignment(_native.align_batch_tokens(self._handle, *packed, flags, watch(job)))

    def align_batch_ids(
        self,
        references: Iterable[Ids],
        hypotheses: Iterable[Ids],
        *,
        errors_only: bool = False,
        job: Job | None = None,
    ) -> BatchAlignment:
        """As `align_batch`, for ids."""
        packed, flags = id_batch(references, hypotheses), align_flags(errors_only=errors_only)
        return BatchAlignment(_native.align_batch_ids(self._handle, *packed, flags, watch(job)))

    def score_lattice(self, reference: Ids, lattice: Lattice, *, job: Job | None = None) -> Counts:
        """The counts of the lattice's path with the fewest errors, then the most hits."""
        sides = oracle_arguments(reference, lattice)
        return Counts._make(_native.score_lattice(self._handle, *sides, watch(job)))

    def oracle_path(
        self, reference: Ids, lattice: Lattice, *, job: Job | None = None
    ) -> OraclePath:
        """As `score_lattice`, with the path, which takes up to four times as long."""
        sides = oracle_arguments(reference, lattice)
        counts, arcs = _native.oracle_path(self._handle, *sides, watch(job))
        return OraclePath(Counts._make(counts), tuple(memoryview(arcs).cast("I")))

    def score_meetings(
        self,
        reference: Iterable[Segment],
        hypothesis: Iterable[Segment],
        *,
        job: Job | None = None,
        **options: Unpack[MeetingOptions],
    ) -> MeetingReport:
        """The cpWER, ORC-WER or a timed form of either, for each session and for all."""
        sides = json_list(reference, "reference"), json_list(hypothesis, "hypothesis")
        settings = json_bytes(options, "options")
        text = _native.meeting(self._handle, *sides, settings, watch(job))
        return cast(MeetingReport, json.loads(text))

    def score_files(
        self,
        reference: FilePath,
        hypothesis: FilePath | None = None,
        *,
        analysis: Analysis | None = None,
        job: Job | None = None,
        **options: Unpack[ReadOptions],
    ) -> FileReport:
        """The report on two files or folders, or on one table that has both texts.

        It has the keys of a `CorpusSummary` too, such as "notes" and "unpaired".
        """
        files = file_arguments(reference, hypothesis, options)
        asked = json_bytes(analysis or {}, "analysis")
        text = _native.score_files(self._handle, *files, asked, watch(job))
        return cast(FileReport, json.loads(text))

    def read_corpus(
        self,
        reference: FilePath,
        hypothesis: FilePath | None = None,
        **options: Unpack[ReadOptions],
    ) -> Corpus:
        """Reads what `score_files` would."""
        files = file_arguments(reference, hypothesis, options)
        return Corpus(_native.corpus_read(self._handle, *files))

    def corpus_of(self, table: Table, **options: Unpack[ReadOptions]) -> Corpus:
        """The same for a table in memory that has both texts, such as a data frame."""
        cells = table_cells(table, options)
        return Corpus(
            _native.corpus_from_cells(self._handle, *cells, json_bytes(options, "options"))
        )

    def score_leaderboard(
        self,
        results: FilePath,
        references: FilePath | None = None,
        *,
        job: Job | None = None,
        **options: Unpack[ReadOptions],
    ) -> Leaderboard:
        """Systems by test sets, from a path such as "results/{system}/{set}.jsonl".

        `references` has "{set}" too. Without it, each result is a table with both texts.
        """
        files = file_arguments(results, references, options)
        return cast(
            Leaderboard, json.loads(_native.score_leaderboard(self._handle, *files, watch(job)))
        )

    def evaluation(self, **analysis: Unpack[Analysis]) -> Evaluation:
        """Starts an evaluation, which may outlive this scorer."""
        handle = _native.evaluation_new(self._handle, json_bytes(analysis, "analysis"))
        return Evaluation(handle, self._threads)

    def stream(self) -> Stream:
        """Starts a stream, which may outlive this scorer."""
        return Stream(_native.stream_new(self._handle), self._threads)
