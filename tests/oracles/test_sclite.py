"""`werscore sclite` against NIST's sclite: the same bytes and the same exit code."""

import csv
import re
import shutil
import subprocess
from random import Random

import pytest
from conftest import COMMAND

SCLITE = ["sctk", "sclite"] if shutil.which("sctk") else ["sclite"]
REPORTS = "-o all spk dtl prf sgml"
ALL = f"-f 0 {REPORTS} stdout"
needs_sclite = pytest.mark.skipif(not shutil.which(SCLITE[0]), reason="sclite is not installed")


def run(command, folder, arguments):
    return subprocess.run([*command, *arguments.split()], cwd=folder, capture_output=True)


def undated(output):
    return re.sub(
        rb'(creation_date=|Creation date: )"\w{3} \w{3} [ \d]\d [\d:]{8} \d{4}"', rb"\1", output
    )


def assert_same(folder, arguments, code=0):
    ours, theirs = (run(command, folder, arguments) for command in ([COMMAND, "sclite"], SCLITE))
    assert (ours.returncode, theirs.returncode) == (code, code), ours.stderr
    blocks = [re.split(rb"\n\n|</PATH>", undated(done.stdout)) for done in (ours, theirs)]
    wrong = [(a, b) for a, b in zip(*blocks, strict=False) if a != b]
    shown = b"\n".join(b"ours:\n%s\nsclite:\n%s" % pair for pair in wrong[:3])
    assert not wrong, f"{len(wrong)} blocks differ\n{shown.decode(errors='replace')}"
    assert len(blocks[0]) == len(blocks[1])


def written(command, folder, arguments):
    """The exit code, standard output and every file afterwards."""
    done = run(command, folder, arguments)
    files = {path.relative_to(folder): undated(path.read_bytes()) for path in folder.rglob("*.*")}
    return done.returncode, undated(done.stdout), files


def sums(done):
    """Sentences, words, hits, S, D, I and errors of an rsum report."""
    return [
        int(count) for count in re.findall(rb"\d+", re.search(rb"\| Sum .*", done.stdout)[0])[:7]
    ]


def write_trn(folder, pairs, speaker=lambda at: f"s{at % 7}"):
    ids = [f"{speaker(at)}-{at}" for at in range(len(pairs))]
    for side, name in enumerate(["ref.trn", "hyp.trn"]):
        lines = (f"{pair[side]} ({ids[at]})\n" for at, pair in enumerate(pairs))
        (folder / name).write_text("".join(lines), "utf-8")


def sentence(random, words, most, braces=0.0, depth=2, least=0):
    def item():
        if depth and random.random() < braces:
            branches = [
                sentence(random, words, 3, braces, depth - 1) or "@"
                for _ in range(random.randint(2, 3))
            ]
            return random.choice(["{ %s }", "{%s}"]) % random.choice([" / ", "/"]).join(branches)
        return random.choice(words)

    return " ".join(item() for _ in range(random.randint(least, most)))


TRN = "-r ref.trn -h hyp.trn -i rm"
STM = "-r ref.stm stm -h hyp.ctm ctm"
MARKED = [
    "a",
    "b",
    "c",
    "ab",
    "abc",
    "bc",
    "(a)",
    "(b)",
    "(ab)",
    "a-",
    "-c",
    "(a-)",
    "(-c)",
    "@",
]


@needs_sclite
@pytest.mark.parametrize("flags", ["", "-D", "-F", "-D -F"])
def test_generated_alternatives_optional_words_and_fragments(tmp_path, flags):
    random = Random(flags)
    pairs = [[sentence(random, MARKED, 7, braces=0.2) for _ in range(2)] for _ in range(5000)]
    write_trn(tmp_path, pairs)
    assert_same(tmp_path, f"{TRN} {flags} {ALL}")


@needs_sclite
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "-s",
        "-D -F -l 40",
        "-c",
        "-c -e utf-8",
        "-c DH -D -e utf-8 -s",
        "-c NOASCII -e utf-8",
        "-c NOASCII DH -D -F -e utf-8",
        "-c NOASCII",
        "-e utf-8 babel_turkish",
        "-e utf-8 babel_vietnamese",
        "-e ext_ascii",
    ],
)
def test_generated_spellings(tmp_path, flags):
    words = (
        r"a A Ab a-b a;x ab;y;z a\;b b\c ab* * - ; , / } (ab) (é) É é IŞIK şu İz Đẹp 中文 a中-b ab-"
    )
    random = Random(flags)
    write_trn(
        tmp_path,
        [[sentence(random, words.split(), 12) for _ in "rh"] for _ in range(400)],
    )
    assert_same(tmp_path, f"{TRN} {flags} {ALL}")


@needs_sclite
def test_characters_of_alternatives(tmp_path):
    random = Random(0)
    words = ["a", "b", "ab", "bc", "abc"]
    pairs = [[sentence(random, words, 4, 0.3, depth=1) for _ in "rh"] for _ in range(1000)]
    write_trn(tmp_path, pairs)
    assert_same(tmp_path, f"{TRN} -c {ALL}")


@needs_sclite
def test_repeated_words_at_both_ends(tmp_path):
    random = Random(0)
    pairs = [[sentence(random, ["a", "aa", "b"], 7) for _ in "rh"] for _ in range(10_000)]
    write_trn(tmp_path, pairs)
    assert_same(tmp_path, f"{TRN} {ALL}")


@needs_sclite
def test_counts_too_wide_for_their_columns(tmp_path):
    write_trn(tmp_path, [("a " * 25 + "same", "b " * 25 + "same")] * 4_200)
    assert_same(tmp_path, f"{TRN} {ALL}")


@needs_sclite
def test_long_lines_wrap(tmp_path):
    random = Random(0)
    words = ["a", "be", "sea", "deed", "eerie"]
    write_trn(
        tmp_path,
        [[sentence(random, words, 700, least=150) for _ in "rh"] for _ in range(12)],
    )
    assert_same(tmp_path, f"{TRN} {ALL}")


@needs_sclite
@pytest.mark.parametrize("seed", range(24))
def test_generated_speakers_and_titles(tmp_path, seed):
    random = Random(seed)
    speakers = random.choice([1, 2, 5, 150])
    pairs = [[sentence(random, "abc", 3) for _ in "rh"] for _ in range(2 * speakers)]
    write_trn(tmp_path, pairs, lambda _: "S" * (seed % 9) + str(random.randrange(speakers)))
    title = "t" * random.randint(1, 130) + random.choice(["", "//decode"])
    ids = random.choice(["rm", "wsj", "sp"])
    assert_same(
        tmp_path,
        f"-r ref.trn -h hyp.trn trn {title} -i {ids} -f {seed % 2} {REPORTS} stdout",
    )


@needs_sclite
@pytest.mark.parametrize("seed", range(24))
def test_generated_segments_and_confidences(tmp_path, seed):
    random = Random(seed)
    stm, ctm, has_blocks = [], [], seed < 12
    for channel in ["F1 A", "F1 B", "f2 A"]:
        for start in range(random.randint(1, 12)):
            labels = random.choice(["", "<O,F>"])
            text = sentence(random, MARKED, 6, braces=0.1)
            if start and random.random() < 0.1:
                text = "IGNORE_TIME_SEGMENT_IN_SCORING"
            speaker = f"S{random.randrange(1 + seed)}"
            stm.append(
                f"{channel} {speaker} {start} {start}.{random.randint(1, 9)} {labels} {text}"
            )
        for tenth in sorted(random.sample(range(120), random.choice([0, 40, 40, 40]))):
            confidence = f"{random.random():.2f}" if seed % 3 else ""
            row = f"{channel} {tenth / 10} 0.2 %s {confidence}"
            words = [random.choice(MARKED)]
            if has_blocks and random.random() < 0.1:
                words = [
                    "<ALT_BEGIN>",
                    *words,
                    "<ALT>",
                    random.choice(MARKED),
                    "<ALT_END>",
                ]
            ctm += [row % word for word in words]
    (tmp_path / "ref.stm").write_text("\n".join([*stm, ""]))
    (tmp_path / "hyp.ctm").write_text("\n".join([*ctm, ""]))
    flags = ["", "-D -F", "-D -s", "-F"][seed % 4]
    files = f"-r ref.stm stm -h hyp.ctm ctm {flags}"
    assert_same(tmp_path, f"{files} -f {seed % 2} {REPORTS} stdout")
    # With alternatives outside the segments, sclite's `-m hyp` leaves out the wrong words.
    for sides in [""] if has_blocks else ["", "hyp", "ref hyp"]:
        assert_same(tmp_path, f"{files} -m {sides} -f 1 -o all sgml stdout")


@needs_sclite
@pytest.mark.parametrize("seed", range(24))
def test_generated_ctm_against_ctm(tmp_path, seed):
    random = Random(seed)
    files = {"ref.ctm": [], "hyp.ctm": []}
    for channel in ["f1 A", "f1 B", "f2 A"]:
        start = 0
        for _ in range(600 if seed % 4 == 0 else random.randint(10, 50)):
            start += random.choice([0, 0, 0, 5, 40])
            length, word = random.randint(10, 60), random.choice("abcdefgh")
            for side, rows in enumerate(files.values()):
                late = random.choice([0, 0, 0, 1, 3]) * side
                written = word if random.random() < 0.8 else random.choice("abcdefgh")
                confidence = f"{random.random():.2f}" if seed % 3 > 1 - side else ""
                if random.random() < 0.9:
                    times = f"{(start + late) / 100} {(length - late) / 100}"
                    rows.append(f"{channel} {times} {written} {confidence}\n")
            start += length
    for name, rows in files.items():
        (tmp_path / name).write_text("".join(rows))
    arguments = "-r ref.ctm ctm -h hyp.ctm ctm"
    if seed % 4:
        assert_same(tmp_path, f"{arguments} -f {seed % 2} {REPORTS} stdout")
        return
    # Past 50 words a channel is cut, now and then a word away from where sclite cuts it.
    ours, theirs = (
        sums(run(command, tmp_path, f"{arguments} -o rsum stdout"))
        for command in ([COMMAND, "sclite"], SCLITE)
    )
    assert ours[1] == theirs[1]
    assert ours[0] == pytest.approx(theirs[0], abs=1)
    assert ours[6] == pytest.approx(theirs[6], rel=0.01)


@needs_sclite
@pytest.mark.parametrize(
    "options",
    [
        "-h hyp.trn",
        "-h hyp.trn -o all",
        "-h ./hyp.trn -o pra sum -n name",
        "-h in/hyp.trn -o rsum",
        "-h in/hyp.trn -o all sum -O . -f 0",
        "-h hyp.trn -h in/hyp.trn trn second -o all stdout",
        "-h hyp.trn -o sum -O in -n name",
        "-h hyp.trn -o none",
        "-h hyp.trn -o spk dtl prf sgml -O in",
        "-h hyp.trn -h in/hyp.trn -o sgml stdout",
    ],
)
def test_report_files_and_feedback(tmp_path, options):
    results = []
    for name, command in [("ours", [COMMAND, "sclite"]), ("theirs", SCLITE)]:
        folder = tmp_path / name
        (folder / "in").mkdir(parents=True)
        write_trn(folder, [("a b", "a c"), ("d", "d e")])
        shutil.copy(folder / "hyp.trn", folder / "in")
        results.append(written(command, folder, f"-r ref.trn -i rm {options}"))
    assert results[0] == results[1]


NIST_CASES = [
    "-r csrnab.ref -h csrnab.hyp -i wsj",
    "-r tests.ref -h tests.hyp -i spu_id",
    "-r test.turkish.ref -h test.turkish.hyp -i spu_id -e utf-8",
    "-r test.turkish.ref -h test.turkish.hyp -i spu_id -e utf-8 babel_turkish",
    "-r mand_ref.stm stm -h mand_hyp.ctm ctm -e gb",
    "-r lvc_ref.stm stm -h lvc_hyp.ctm ctm",
    "-r lvc_ref.stm stm -h lvc_hypc.ctm ctm",
    "-r lvc_refe.stm stm -h lvc_hypc.ctm ctm",
    "-r lvc_refm.stm stm -h lvc_hypm.ctm ctm",
    "-r lvc_ref.stm stm -h lvc_hypm.ctm ctm",
    "-r stm2ctm_missing.ref.stm stm -h stm2ctm_missing.hyp.ctm ctm",
    "-r stm2ctm_missing.ref.stm stm -h stm2ctm_missing.hyp-missfile1.ctm ctm",
]


@needs_sclite
@pytest.mark.parametrize(
    "call",
    [
        "-r ref.trn trn -h hyp.trn trn -i rm -o all stdout",
        "-r csrnab.ref trn -h csrnab.hyp trn -i wsj -o all -o dtl",
        f"-s {STM} -n name.ctm -f 0 -D -F -o sum rsum prf dtl sgml -e utf-8",
        f"-s {STM} -n name.char.ctm -o sum rsum prf dtl sgml -f 0 -D -F -c NOASCII DH -e utf-8",
        f"-O . -o all spk {STM}",
    ],
    ids=["ESPnet", "GlobalPhone", "Babel", "Babel's CER", "MGB-2"],
)
def test_calls_of_public_recipes(data, tmp_path, call):
    results = []
    for name, command in [("ours", [COMMAND, "sclite"]), ("theirs", SCLITE)]:
        folder = shutil.copytree(data / "sctk", tmp_path / name, copy_function=shutil.copyfile)
        folder.chmod(0o755)
        write_trn(folder, [("a b", "a c"), ("d", "d e"), ("f g", "g")])
        (folder / "ref.stm").write_text("f 1 ann 0 2 (uh) đẹp ba-\nf 1 bob 2 4 中文 a-b\n", "utf-8")
        (folder / "hyp.ctm").write_text(
            "f 1 0 1 dep\nf 1 1 1 ban\nf 1 2 1 中\nf 1 3 1 ab\n", "utf-8"
        )
        results.append(written(command, folder, call))
    assert results[0] == results[1]
    assert results[0][0] == 0


@needs_sclite
@pytest.mark.parametrize("flags", ["", "-D -F", "-c", "-c NOASCII DH"])
@pytest.mark.parametrize("files", NIST_CASES)
def test_nist_examples(data, files, flags):
    assert_same(data / "sctk", f"{files} {flags} {ALL}")


@needs_sclite
def test_words_of_a_recording_that_the_reference_lacks(data):
    files = "-r stm2ctm_missing.ref.stm stm -h stm2ctm_missing.hyp-extra.ctm ctm"
    assert_same(data / "sctk", f"{files} {ALL}", code=1)


@needs_sclite
def test_librispeech(data):
    assert_same(data / "librispeech/dev_other/sclite", f"{TRN} {ALL}")


@needs_sclite
def test_sc_stats_reads_our_sgml_as_its_own(data, tmp_path):
    folder = data / "librispeech/dev_other/sclite"
    random, lines = Random(0), (folder / "hyp.trn").read_text().splitlines(keepends=True)
    worse = (f"UH {line}" if random.random() < 0.003 else line for line in lines)
    (tmp_path / "worse.trn").write_text("".join(worse))
    systems = f"-r {folder}/ref.trn -h {folder}/hyp.trn trn old -h worse.trn trn new -i rm"
    sc_stats = [*SCLITE[:-1], "sc_stats", "-p", "-t", "mapsswe", "-v", "-u", "-n", "-"]

    def verdict(command, output):
        done = run(command, tmp_path, f"{systems} {output}")
        return subprocess.check_output(sc_stats, input=done.stdout, cwd=tmp_path)

    expected = verdict(SCLITE, "-o sgml stdout")
    assert re.search(rb"old +0.002 +\*\*", expected)
    assert verdict([COMMAND, "sclite"], "-o sgml stdout") == expected
    assert verdict([COMMAND, "sclite"], "-p") == expected


def totals(folder, reference, hypothesis):
    """S, D, I and N of two Kaldi text files."""
    # Numbering the words keeps their punctuation from being read as markup.
    numbers = {}
    for name, path in [("ref.trn", reference), ("hyp.trn", hypothesis)]:
        with (folder / name).open("w") as trn:
            for line in path.read_text("utf-8").splitlines():
                key, *words = line.split()
                print(*(numbers.setdefault(w, len(numbers)) for w in words), f"(s-{key})", file=trn)
    done = run([COMMAND, "sclite"], folder, f"{TRN} -s -o rsum stdout")
    _, length, _, *errors, _ = sums(done)
    return [*errors, length]


def test_recorded_totals(data, tmp_path):
    with (data / "expected.tsv").open() as table:
        rows = [r for r in csv.DictReader(table, delimiter="\t") if r["convention"] == "sclite"]
    assert rows
    for row in rows:
        keys = ["substitutions", "deletions", "insertions", "reference_length"]
        expected = [int(row[key]) for key in keys]
        assert totals(tmp_path, data / row["ref"], data / row["hyp"]) == expected, row


@pytest.mark.parametrize("system", ["b1", "s3", "s4", "s5"])
def test_published_biasing_totals(data, tmp_path, system):
    folder = data / "biasing"
    line = (folder / f"published.{system}.txt").read_text().splitlines()[0]
    published = dict(re.findall(r"(\w+)=(\d+)", line))
    expected = [int(published[key]) for key in ["subs", "dels", "ins", "ref_words"]]
    assert totals(tmp_path, folder / "ref.txt", folder / f"hyp.{system}.txt") == expected
