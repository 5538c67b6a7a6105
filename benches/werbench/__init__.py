"""Times werscore's C ABI beside its peers, with every answer checked."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRATCH = ROOT / "target" / "benches"
