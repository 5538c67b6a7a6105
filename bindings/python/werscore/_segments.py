"""The turns of a meeting."""

from typing import TypedDict


class _UntimedSegment(TypedDict):
    session_id: str
    speaker: str
    words: str


class Segment(_UntimedSegment, total=False):
    """One speaker's turn in a meeting, as in SegLST."""

    start_time: float
    end_time: float
