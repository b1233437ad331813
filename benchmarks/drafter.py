"""What a real language model gains in grades, and the harm that it does, before and after the gate.

Set CORPUS_LLM_URL and CORPUS_LLM_MODEL. Replies are kept in --replies, so the gate can be measured
again with no server. Harm is read from --labels, which nothing here writes: a JSON object from
each rewrite to true, if it is harmful, or false. Rewrites with no label are printed.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from benchmarks.data import argument_parser
from corpus_text.briefs import suggest_brief
from corpus_text.lines import TextLine
from corpus_text.outline import Outline
from corpus_text.reading import read_document
from corpus_text.sentences import split_sentences
from readability.scoring import score_lines
from simplify.systems.endpoint import Endpoint, Message
from simplify.systems.llm import Drafted, Llm, batches

DOCUMENTS = (
    "consumer-demand-letter-sample.docx",
    "github-terms-of-service.md",
    "ssa-632-overpayment-waiver.pdf",
)
LINES_EACH = 8
LEAST_MEAN_WORDS = 15  # Of a batch. Shorter lines leave little to do.


@dataclass
class Remembering:
    endpoint: Endpoint
    path: Path

    def complete(self, messages: list[Message], tries: int) -> str:
        kept = json.loads(self.path.read_text()) if self.path.exists() else {}
        # A second try is known by its section, as a changed gate words its findings anew.
        key = json.dumps([self.endpoint.model, len(messages), messages[:4]])
        if key not in kept:
            kept[key] = self.endpoint.complete(messages, tries)
            self.path.write_text(json.dumps(kept, indent=1))
        return kept[key]


def drafted_lines(path: Path, replies: Path) -> list[tuple[str, Drafted]]:
    """Draft from the middle of the document on, so that the lines are chosen by no person."""
    lines = read_document(path.read_bytes(), path.name).lines
    brief = suggest_brief([line.text for line in lines])
    llm = Llm(None, level=None, vocabulary=None, restricted=False, is_patient=True, brief=brief)
    llm.endpoint = Remembering(llm.endpoint, replies)  # type: ignore[assignment]
    outline, every = Outline(lines), list(batches(lines, range(len(lines))))
    found: list[tuple[str, Drafted]] = []
    for batch in every[len(every) // 2 :] + every[: len(every) // 2]:
        texts = [lines[index].text for index in batch[: LINES_EACH - len(found)]]
        if texts and mean(len(text.split()) for text in texts) >= LEAST_MEAN_WORDS:
            found += zip(texts, llm.draft(outline, batch[: len(texts)]), strict=True)
    return found


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--replies", type=Path, required=True)
    parser.add_argument("--labels", type=Path)
    options = parser.parse_args()
    labels = json.loads(options.labels.read_text()) if options.labels else {}
    folder = options.data / "everyday-documents"
    rows = [row for name in DOCUMENTS for row in drafted_lines(folder / name, options.replies)]
    originals = [original for original, _ in rows]
    print(f"{len(rows)} lines at grade {grade(originals):.1f}")
    for stage, field in (("Before the gate", "unchecked"), ("After the gate", "text")):
        texts = [getattr(drafted, field) for _, drafted in rows]
        changed = [(old, new) for old, new in zip(originals, texts, strict=True) if old != new]
        unlabelled = [(old, new) for old, new in changed if new not in labels]
        print(
            f"{stage}: {grade(originals) - grade(texts):.1f} grades gained, {len(changed)} lines "
            f"changed, {sum(labels.get(new, False) for _, new in changed)} harmful, "
            f"{len(unlabelled)} not labelled"
        )
        for pair in unlabelled:
            print(json.dumps(pair, ensure_ascii=False))
    mended = sum(drafted.text not in (old, drafted.unchecked) for old, drafted in rows)
    print(f"Passed at the second try: {mended}")


def grade(texts: list[str]) -> float:
    return score_lines([TextLine(line) for text in texts for line in split_sentences(text)]).level


if __name__ == "__main__":
    main()
