"""From a table, two lists or two paths to a result in one call, and from results to a ranking."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, cast, overload

from . import _native, reports
from ._corpus import Corpus
from ._errors import InputTypeError
from ._evaluation import Evaluation
from ._handles import Job, watch
from ._inputs import one_of, paired
from ._options import Analysis, ReadOptions
from ._results import Ranking, Result, evaluation_of
from ._scorer import Scorer

Keywords = str | Iterable[str] | Mapping[str, Iterable[str]]


def _is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def _take(options: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    return {key: options.pop(key) for key in keys if key in options}


def _read(scorer: Scorer, table: Any, reference: Any, hypothesis: Any, options: Any) -> Corpus:
    if table is not None:
        if not all(name is None or isinstance(name, str) for name in (reference, hypothesis)):
            raise InputTypeError("beside a table, reference and hypothesis are names of columns")
        columns = {"ref_column": reference, "hyp_column": hypothesis}
        options = options | {key: name for key, name in columns.items() if name is not None}
        return (scorer.read_corpus if _is_path(table) else scorer.corpus_of)(table, **options)
    if _is_path(reference) and _is_path(hypothesis):
        return scorer.read_corpus(reference, hypothesis, **options)
    if _is_path(reference) or _is_path(hypothesis):
        raise InputTypeError("give two paths or two lists, not one of each")
    said, written = paired(reference, hypothesis)
    return scorer.corpus_of({"reference": said, "hypothesis": written}, **options)


def evaluate(
    data: Any = None,
    hypotheses: Any = None,
    /,
    *,
    reference: Any = None,
    hypothesis: Any = None,
    references: Any = None,
    predictions: Any = None,
    slices: str | Iterable[str] = (),
    keywords: Keywords = (),
    threads: int = 0,
    job: Job | None = None,
    **options: Any,
) -> Any:
    """Scores a table, two lists or two paths, and gives a `Result`.

        evaluate(table, reference="text", hypothesis="asr", slices="accent")
        evaluate(references, hypotheses)
        evaluate("ref.txt", "hyp.txt")

    A table is of pandas, polars, Arrow or Hugging Face, a dict of columns, or the path of one.
    Columns with the usual names need not be named. With a dict of hypotheses by their systems'
    names, or a list of a table's columns, it gives a `Ranking`.

    `keywords` is a list of terms, several lists by name, or the name of a column that has each
    row's own. The other options are the keys of `Config`, `Analysis` and `ReadOptions`.
    """
    table = None
    if hypotheses is None and data is not None:
        table = data
        said = references if reference is None else reference
        written = predictions if hypothesis is None else hypothesis
    else:
        said = one_of("reference or references", data, reference, references)
        written = one_of("hypothesis or predictions", hypotheses, hypothesis, predictions)

    reading = _take(options, ReadOptions.__annotations__)
    analysis = _take(options, Analysis.__annotations__)
    analysis["slices"] = [slices] if isinstance(slices, str) else slices
    if isinstance(keywords, str):
        reading["keyword_columns"] = [*reading.get("keyword_columns", ()), keywords]
    elif isinstance(keywords, Mapping):
        analysis["keywords"] = keywords
    elif terms := list(keywords):
        analysis["keywords"] = {"keywords": terms}
    scorer = Scorer(threads=threads, **options)
    library = type(table).__module__.partition(".")[0]

    def score(system: Any) -> Result:
        evaluation, corpus = (
            scorer.evaluation(**analysis),
            _read(scorer, table, said, system, reading),
        )
        source = evaluation.add_corpus(corpus, job=job)
        for note in source.get("notes", ()):
            warnings.warn(note, stacklevel=3)
        return Result(evaluation, corpus, source, library, job)

    if table is not None and isinstance(written, (list, tuple)):
        written = {column: column for column in written}
    if isinstance(written, Mapping):
        return Ranking({name: score(system) for name, system in written.items()}, job)
    result = score(written)
    # A fault in the analysis shows now, and not at the result's first use.
    _ = result.report
    return result


@overload
def compare(
    systems: Mapping[str, Result | Evaluation], /, *, job: Job | None = None
) -> Ranking: ...
@overload
def compare(
    baseline: Result | Evaluation, *candidates: Result | Evaluation, job: Job | None = None
) -> reports.Comparison: ...
def compare(
    baseline: Any, *candidates: Result | Evaluation, job: Job | None = None
) -> Ranking | reports.Comparison:
    """Ranks systems, and compares each with the first. All need the same signature and test set.

    A dict of them by name gives a `Ranking`. Without names, it gives the plain report.
    """
    if isinstance(baseline, Mapping) and not isinstance(baseline, Result) and not candidates:
        return Ranking(baseline, job)
    handles = tuple(evaluation_of(system)._handle for system in (baseline, *candidates))
    return cast(reports.Comparison, json.loads(_native.compare(handles, watch(job))))
