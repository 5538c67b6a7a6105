"""What `evaluate` and `compare` give: a report that prints, shows as HTML, and makes tables."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from math import nan
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._alignment import Alignment
from ._corpus import Corpus
from ._counts import Counts
from ._errors import InputTypeError, InvalidArgumentError
from ._evaluation import Evaluation
from ._handles import Job, watch
from ._inputs import json_bytes
from ._render import render
from ._typing import FilePath

# Of pandas or polars.
DataFrame: TypeAlias = Any
Record: TypeAlias = dict[str, Any]
Json: TypeAlias = Mapping[str, Any]

_COUNTS = "utterances", "reference_length", "substitutions", "deletions", "insertions", "errors"
_ERROR_KINDS = "substitution", "deletion", "insertion", "phrase"


def _rate(part: Json, counts: Json) -> Record:
    """The rate of a report or a slice, with its interval and its counts."""
    interval = part["uncertainty"]["interval"] or {"low": None, "high": None}
    return {"rate": part["rate"], **interval, **{key: counts[key] for key in _COUNTS}}


def _slices(report: Json) -> Iterator[Record]:
    for field, slices in report["slices"].items():
        for part in slices:
            yield {"field": field, "value": part["value"], **_rate(part, part["counts"])}


def _terms(report: Json) -> Iterator[Record]:
    for name, scores in report["keywords"].items():
        for term in scores["terms"]:
            texts = {key: [it["text"] for it in term[key]] for key in ("heard_as", "in_place_of")}
            yield {"list": name, **term, **texts}


def _errors(report: Json) -> Iterator[Record]:
    for kind in _ERROR_KINDS if report["errors"] else ():
        for error in report["errors"][f"{kind}s"]:
            yield {"kind": kind, **error}


class _Shown(Mapping[str, Any]):
    """A report's keys, and the ways to show it."""

    def __init__(self, library: str | None) -> None:
        self._library = library

    @cached_property
    def report(self) -> Record:
        """The report as a plain dict, as `json.dump` takes it."""
        raise NotImplementedError

    def _corpora(self) -> Sequence[Corpus]:
        raise NotImplementedError

    def _each(self) -> Iterable[tuple[Record, Json]]:
        """Each system's report, after the columns that tell it from the others."""
        raise NotImplementedError

    def __getitem__(self, key: str) -> Any:
        return self.report[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.report)

    def __len__(self) -> int:
        return len(self.report)

    def __repr__(self) -> str:
        return render(self.report).removesuffix("\n")

    def _repr_html_(self) -> str:
        return render(self.report, style="html")

    def page(
        self, path: FilePath | None = None, *, title: str | None = None, job: Job | None = None
    ) -> str:
        """One HTML page with charts and every alignment. It is also written to `path`, if given."""
        handles = tuple(corpus._handle for corpus in self._corpora())
        options = json_bytes({"title": title}, "title")
        html = _native.render_page(json_bytes(self.report, "report"), handles, options, watch(job))
        if path is not None:
            # As bytes, since a changed line end would break the hash that lets its script run.
            Path(path).write_bytes(html.encode())
        return html

    def slices(self) -> DataFrame:
        """Each slice's rate, with its interval and its counts."""
        return self._frame([own | it for own, report in self._each() for it in _slices(report)])

    def keywords(self) -> DataFrame:
        """Each term's count, misses, false alarms and what it was heard as. Most missed first."""
        return self._frame([own | it for own, report in self._each() for it in _terms(report)])

    def errors(self) -> DataFrame:
        """The commonest errors of each kind, whole phrases among them."""
        return self._frame([own | it for own, report in self._each() for it in _errors(report)])

    def _frame(self, data: Sequence[Json] | Mapping[str, Sequence[Any]]) -> DataFrame:
        if self._library == "polars" or (find_spec("polars") and not find_spec("pandas")):
            return import_module("polars").DataFrame(data, infer_schema_length=None)
        return import_module("pandas").DataFrame(data)


class Result(_Shown):
    """One system on a test set. It maps the keys of its report, and prints as the summary."""

    def __init__(
        self,
        evaluation: Evaluation,
        corpus: Corpus,
        source: Json,
        library: str | None,
        job: Job | None,
    ) -> None:
        super().__init__(library)
        self.evaluation, self.corpus = evaluation, corpus
        self._source, self._job = source, job

    @cached_property
    def report(self) -> Record:
        """The report as a plain dict, as `json.dump` takes it."""
        return {**self.evaluation.report(job=self._job), **self._source}

    def _corpora(self) -> Sequence[Corpus]:
        return [self.corpus]

    def _each(self) -> Iterable[tuple[Record, Json]]:
        return [({}, self.report)]

    @property
    def rate(self) -> float:
        """The headline rate, such as the WER. With no reference token it is NaN."""
        rate: float | None = self["rate"]
        return nan if rate is None else rate

    @property
    def counts(self) -> Counts:
        """The pooled counts."""
        return self.evaluation.totals()

    def utterances(self) -> DataFrame:
        """Each row's id, fields, counts and texts, in the order of the references."""
        rows, counts = self.corpus.rows(), self.corpus.score().columns()
        figures = {key: list(counts[key]) for key in ("error_rate", *_COUNTS[1:])}
        texts = {key: [row[key] for row in rows] for key in ("reference", "hypothesis")}
        fields = {
            f"field:{name}" if name in ("id", *figures, *texts) else name: [
                row["fields"][name] for row in rows
            ]
            for name in rows[0]["fields"]
        }
        return self._frame({"id": [row["id"] for row in rows], **fields, **figures, **texts})

    def explain(self) -> DataFrame:
        """How many errors each step of the normaliser forgave."""
        return self._frame(self.corpus.explain())

    def alignment(self, id: str | int) -> Alignment:
        """The alignment of the utterance with this id. Rows without ids are numbered from 1."""
        if str(id) not in self._rows:
            raise InvalidArgumentError(f"no utterance has the id {id!r}")
        return self.corpus.align(self._rows[str(id)])

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {row["id"]: at for at, row in enumerate(self.corpus.rows())}


class Ranking(_Shown):
    """Named systems on one test set. It maps a comparison's keys, and prints as the ranking."""

    def __init__(self, systems: Mapping[str, Result | Evaluation], job: Job | None) -> None:
        #: By name, in the order given.
        self.systems = dict(systems)
        results = [it for it in self.systems.values() if isinstance(it, Result)]
        super().__init__(results[0]._library if results else None)
        handles = tuple(evaluation_of(system)._handle for system in self.systems.values())
        self.report = json.loads(_native.compare(handles, watch(job)))
        for report, (name, system) in zip(self["systems"], self.systems.items(), strict=True):
            report["name"] = str(name)
            if isinstance(system, Result):
                report.update(system._source)
                system.report = report

    def _corpora(self) -> Sequence[Corpus]:
        corpora = [it.corpus for it in self.systems.values() if isinstance(it, Result)]
        if len(corpora) < len(self.systems):
            raise InvalidArgumentError("a page needs the texts: compare what `evaluate` gives")
        return corpora

    def _each(self) -> Iterable[tuple[Record, Json]]:
        reports = [self["systems"][standing["system"]] for standing in self["ranking"]]
        return [({"system": report["name"]}, report) for report in reports]

    @property
    def best(self) -> str:
        """The name of the system with the lowest rate."""
        return list(self.systems)[int(self["ranking"][0]["system"])]

    def ranking(self) -> DataFrame:
        """The systems best first, with their ranks, tiers, rates and counts."""
        places = zip(self["ranking"], self._each(), strict=True)
        return self._frame(
            [standing | own | _rate(it, it["totals"]) for standing, (own, it) in places]
        )


def evaluation_of(system: object) -> Evaluation:
    if isinstance(system, Result):
        return system.evaluation
    if not isinstance(system, Evaluation):
        raise InputTypeError(f"expected an Evaluation or a Result, not {type(system).__name__}")
    return system
