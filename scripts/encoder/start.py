"""Writes what tuning starts from: the vocabulary with Han characters added, their embeddings, and related words."""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor, nn
from transformer import MULTILINGUAL, RANKER, download, weights_of

FREQUENT_CHARACTERS = 3500
NEIGHBOURS = 16  # `NEIGHBOURS` in src/feature-maps/vocabulary.ts


def common_characters(data: Path) -> list[str]:
    counts: Counter[str] = Counter()
    for name in ("cmrc2018/dev", "cmrc2018/trial", "drcd/dev"):
        text = json.dumps(
            json.loads(gzip.decompress((data / f"reading/{name}.json.gz").read_bytes())), ensure_ascii=False
        )
        counts.update(character for character in text if "\u4e00" <= character <= "\u9fff")
    return [character for character, _ in counts.most_common()]


def everyday_characters() -> list[str]:
    """The first level of GB 2312, which has the everyday characters that an encyclopedia seldom needs."""
    codes = [bytes([row, cell]) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF)]
    return [code.decode("gb2312") for code in codes[:3755]]


def related_words(pieces: list[str], embeddings: Tensor) -> bytes:
    """For each whole English word, the nearest ones by embedding and their cosines in hundredths. Hashing uses them."""
    ids = torch.tensor([i for i, word in enumerate(pieces) if word.isascii() and word.isalpha() and len(word) > 2])
    vectors = nn.functional.normalize(embeddings[ids] - embeddings[ids].mean(0))
    table = torch.zeros(len(embeddings), NEIGHBOURS, 2, dtype=torch.int32)
    for rows in torch.arange(len(ids)).split(2000):
        cosines, nearest = (vectors[rows] @ vectors.T).topk(NEIGHBOURS + 1)
        table[ids[rows]] = torch.stack([ids[nearest], (100 * cosines).round().long()], -1)[:, 1:].int()
    return table.numpy().astype("<u2").tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()

    ids: dict[str, int] = json.loads(download(RANKER, "tokenizer.json").read_bytes())["model"]["vocab"]
    table = weights_of(RANKER)["bert.embeddings.word_embeddings.weight"]
    listing = json.loads(download(MULTILINGUAL, "tokenizer.json").read_bytes())["model"]["vocab"]
    their_ids = {piece: i for i, (piece, _) in enumerate(listing)}
    their_table = weights_of(MULTILINGUAL)["roberta.embeddings.word_embeddings.weight"]

    # The words that both models know give the rotation from one space to the other. Least squares would shrink the
    # characters towards each other, and the encoder could no longer tell them apart.
    shared = [piece for piece in ids if piece.isascii() and f"▁{piece}" in their_ids]
    ours, theirs = table[[ids[piece] for piece in shared]], their_table[[their_ids[f"▁{piece}"] for piece in shared]]
    left, _, right = torch.linalg.svd((theirs - theirs.mean(0)).T @ (ours - ours.mean(0)))
    characters = [character for character in common_characters(options.data) if character in their_ids][
        :FREQUENT_CHARACTERS
    ]
    centre = their_table[[their_ids[character] for character in characters]].mean(0)
    known = {*ids, *characters}
    characters += [
        character for character in everyday_characters() if character in their_ids and character not in known
    ]
    mapped = their_table[[their_ids[character] for character in characters]]
    mapped = nn.functional.normalize((mapped - centre) @ left @ right)
    mapped = mapped * (ours - ours.mean(0)).norm(dim=1).mean() + ours.mean(0)

    # The few characters that the ranker knows are replaced; their old rows stay, so that no id moves.
    replaced = set(characters)
    pieces = [
        f"[replaced{i}]" if piece in replaced else piece for piece, i in sorted(ids.items(), key=lambda item: item[1])
    ]
    options.out.mkdir(parents=True, exist_ok=True)
    (options.out / "vocabulary.txt").write_text("\n".join(pieces + characters), encoding="utf-8")
    (options.out / "related.bin").write_bytes(related_words(pieces + characters, table))
    torch.save(mapped, options.out / "characters.pt")


if __name__ == "__main__":
    main()
