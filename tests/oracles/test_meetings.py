"""The metrics of meetings against meeteval, which reads the same files with decimal times."""

import json
import logging
import subprocess
from decimal import Decimal
from random import Random

import meeteval
import pytest
from conftest import COMMAND

WORDS = ["a", "be", "sea", "deed", "é", "好的", "A", "a.", "internationalisation"]


def generated_session(random, session, streams=6):
    """Times lie on a coarse grid, so many words just touch and many segments start together."""
    grid = random.choice([1, 10, 100])

    def segment(speaker, start, length, words):
        times = {"start_time": start / grid, "end_time": (start + length) / grid}
        return {"session_id": session, "speaker": speaker, **times, "words": " ".join(words)}

    def said():
        return random.choices(WORDS, k=random.choice([0, 1, 1, 2, 3, 6, 12]))

    speakers, found = random.randint(1, 6), random.randint(1, streams)
    reference, hypothesis = [], []
    for _ in range(random.randint(1, 12)):
        speaker, words = random.randrange(speakers), said()
        start, length = random.randrange(60), random.randrange(13)
        reference.append(segment(f"r{speaker}", start, length, words))
        if random.random() < 0.3:
            speaker, words = random.randrange(found), said()
        words = [random.choice(WORDS) if random.random() < 0.2 else word for word in words]
        start = max(0, start + random.choice([0, 0, 0, -1, 1, 3, 10]))
        hypothesis.append(segment(f"h{speaker % found}", start, length, words))
    return reference, hypothesis


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    return write_sessions(tmp_path_factory.mktemp("meetings"), 6)


def write_sessions(folder, streams):
    random = Random(1)
    sessions = [generated_session(random, f"s{number}", streams) for number in range(1000)]
    paths = folder / "ref.json", folder / "hyp.json"
    for side, path in enumerate(paths):
        segments = [segment for session in sessions for segment in session[side]]
        random.shuffle(segments)
        path.write_text(json.dumps(segments))
    return paths


def load(path):
    segments = json.loads(path.read_text(), parse_float=Decimal)
    return meeteval.io.SegLST(segments)


def check(paths, collar, caplog, loaded=None):
    """`loaded` is what meeteval scores, by default the two SegLST files."""
    loaded = loaded or [load(path) for path in paths]
    caplog.set_level(logging.ERROR)
    options = ["--metric", "tcp", "--collar", collar] if collar else []
    command = [COMMAND, "meeting", *paths, "--preset", "raw", "--json", *options]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    found = {
        session["session_id"]: (
            session["counts"]["errors"],
            session["counts"]["reference_length"],
            *map(session["speakers"].get, ["scored", "missed", "false_alarms"]),
        )
        for session in report["sessions"]
    }
    if collar:
        theirs = meeteval.wer.tcpwer(*loaded, collar=Decimal(collar))
    else:
        theirs = meeteval.wer.cpwer(*loaded)
    assert found == {
        session: (r.errors, r.length, r.scored_speaker, r.missed_speaker, r.falarm_speaker)
        for session, r in theirs.items()
    }
    assert report["totals"]["errors"] == sum(r.errors for r in theirs.values())


@pytest.mark.parametrize("collar", [None, "0", "0.2", "5"])
def test_generated_meetings(generated, collar, caplog):
    check(generated, collar, caplog)


@pytest.mark.parametrize("collar", [None, "0", "0.2", "5"])
def test_generated_streams(tmp_path, collar, caplog):
    caplog.set_level(logging.ERROR)
    paths = write_sessions(tmp_path, 3)
    options = ["--metric", "tcorc", "--collar", collar] if collar else ["--metric", "orc"]
    command = [COMMAND, "meeting", *paths, "--preset", "raw", "--json", *options]
    sessions = json.loads(subprocess.check_output(command))["sessions"]
    assert len(sessions) == 1000
    references, hypotheses = (load(path).groupby("session_id") for path in paths)
    wer = meeteval.wer
    timing = {"collar": Decimal(collar)} if collar else {}
    best = wer.time_constrained_orc_wer if collar else wer.orc_word_error_rate
    paired = (
        wer.time_constrained_minimum_permutation_word_error_rate
        if collar
        else wer.cp_word_error_rate
    )
    for session in sessions:
        said, heard = references[session["session_id"]], hypotheses[session["session_id"]]
        theirs, ours = best(said, heard, **timing), session["counts"]
        assert (ours["errors"], ours["reference_length"]) == (theirs.errors, theirs.length)
        # The streams that we name give those errors too.
        streams = zip(said, session["assignment"], strict=True)
        combined = meeteval.io.SegLST([{**it, "speaker": stream} for it, stream in streams])
        assert paired(combined, heard, **timing).errors == theirs.errors


@pytest.mark.parametrize("collar", [None, "0.5"])
@pytest.mark.parametrize("files", [1, 3])
@pytest.mark.parametrize("names_speakers", [False, True])
def test_ctm_files_with_several_channels(tmp_path, names_speakers, files, collar, caplog):
    """meeteval refuses an eighth column, so it gets those words as SegLST."""
    random, stm, ctms, seglst = Random(files), [], [[] for _ in range(files)], []
    for session in (f"s{number}" for number in range(50)):
        for start in range(0, 40, 4):
            words = random.choices(WORDS, k=4)
            stm.append(f"{session} 1 r{random.randrange(3)} {start} {start + 4} {' '.join(words)}")
            ctm, channel, speaker = random.choice(ctms), random.choice("AB"), random.choice("xyz")
            for at, word in enumerate(words, start):
                more = f" lex {speaker}" * names_speakers
                ctm.append(f"{session} {channel} {at}.0 1 {word} 0.9{more}")
                times = {"start_time": Decimal(at), "end_time": Decimal(at + 1)}
                seglst.append({"session_id": session, "speaker": speaker, "words": word, **times})
    paths = [tmp_path / "ref.stm", *(tmp_path / f"{at}.ctm" for at in range(files))]
    for path, lines in zip(paths, [stm, *ctms], strict=True):
        path.write_text("\n".join(lines), "utf-8")
    hypothesis = meeteval.io.SegLST(seglst) if names_speakers else meeteval.io.load(paths[1:])
    check(paths, collar, caplog, [meeteval.io.load(paths[0]), hypothesis])


@pytest.mark.parametrize("collar", [None, "5"])
def test_primock57(data, collar, caplog):
    check([data / f"primock57/{side}.seglst.json" for side in ("ref", "hyp")], collar, caplog)
