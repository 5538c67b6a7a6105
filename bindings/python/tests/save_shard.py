"""save_shard.py ROWS.tsv ANALYSIS.json K N OUT: saves the rows whose index % N is K."""

import json
import sys
from pathlib import Path

import werscore


def evaluate_shard(rows: Path, analysis: Path, shard: int, shards: int) -> werscore.Evaluation:
    evaluation = werscore.Scorer().evaluation(**json.loads(analysis.read_text("utf-8")))
    for line in rows.read_text("utf-8").splitlines()[1:][shard::shards]:
        id, lang, tenant, model, reference, hypothesis = line.split("\t")
        fields = {"tenant": tenant, "model": model}
        evaluation.add(reference, hypothesis, id=id, lang=lang, fields=fields)
    return evaluation


if __name__ == "__main__":
    rows, analysis, shard, shards, out = sys.argv[1:]
    evaluation = evaluate_shard(Path(rows), Path(analysis), int(shard), int(shards))
    Path(out).write_bytes(evaluation.save())
