"""The standard consent text, lessons and tests. A campaign can replace them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from corpus_text.words import words
from hits.kinds import kind_of
from hits.models import Campaign

# A release holds a worker's answers and votes only if their consent text had these very words.
SHARING = (
    "We may put all your answers and votes in files that others can keep. "
    "They will be marked with a number, not your name. "
    "We cannot take back a copy that someone else has."
)
CONSENT = f"""\
You will read lines from real papers, such as leases and tax forms. \
Your work helps make them easy to read.

We will share your answers with the public, for anyone to use. \
We will also share how long they took and how sure you were. \
We will not share your name or your worker ID.

{SHARING}

Write the answers yourself. Do not use a chatbot. Do not write anything private.

You must be 18 or older. You can stop at any time."""


class Lesson(NamedTuple):
    title: str
    explanation: str
    original: str
    good: str
    bad: str
    why_bad: str


class Test(NamedTuple):
    """`focus` is the hard words of a "words" test, or the clause of a "clause" test."""

    kind: str
    sentence: str
    focus: str = ""

    def fault(self) -> str | None:
        """Return why nobody could be graded on this test, if that is so."""
        hard = set(words(self.focus))
        if self.kind == "words" and not (hard and hard.issubset(words(self.sentence))):
            return "List the hard words, spelt as they are in the sentence."
        if self.kind == "clause" and not (self.focus and self.focus in self.sentence):
            return "Copy the clause exactly as it is in the sentence."
        return None


class Training(NamedTuple):
    lessons: list[Lesson]
    tests: list[Test]

    def to_json(self) -> dict[str, list[dict[str, str]]]:
        return {name: [part._asdict() for part in parts] for name, parts in self._asdict().items()}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        lessons = [Lesson(**lesson) for lesson in stored["lessons"]]
        return cls(lessons, [Test(**test) for test in stored["tests"]])


# The four kinds of test, and the first six lessons, follow Pellow and Eskenazi (2014), 5.2.2.
TEST_INSTRUCTIONS = {
    "words": "This line has hard words. Write it with easy words.",
    "leave": "Does this line need to change? Do what is best for the reader.",
    "split": "This line is too long. Write it as two or more sentences.",
    "clause": "An extra part in the middle gets in the way. Move it or leave it out.",
}

STANDARD = Training(
    lessons=[
        Lesson(
            "Use easy words",
            "Swap a hard word for one that most people know. It must mean the same thing.",
            "Retain this receipt in order to obtain a refund.",
            "Keep this receipt to get your money back.",
            "Keep this receipt to get a discount.",
            "A discount is not the same as a refund.",
        ),
        Lesson(
            "Put things in a clear order",
            "Say who does what. Tell the steps in the order that they happen.",
            "The form must be signed by the driver before it is mailed.",
            "The driver must sign the form and then mail it.",
            "The driver must mail the form and then sign it.",
            "Now the steps are in the wrong order.",
        ),
        Lesson(
            "Split long sentences",
            "Give each idea its own sentence. Each one must make sense by itself.",
            "The office opens at 9, and you must bring a photo ID, which the clerk will copy.",
            "The office opens at 9. You must bring a photo ID. The clerk will copy it.",
            "The office opens at 9. You must bring a photo ID. Which the clerk will copy.",
            "The last part is not a full sentence.",
        ),
        Lesson(
            "Leave out what is not needed",
            "Cut words that tell the reader nothing. Keep all that they need in order to act.",
            "Please be advised that, as a matter of policy, rent is due on the first of the month.",
            "Rent is due on the first of the month.",
            "Rent is due each month.",
            "The reader no longer knows which day to pay.",
        ),
        Lesson(
            "Explain hard terms",
            "Some terms have no easy word. Keep the term and say what it means.",
            "Your deductible is $500.",
            "Your deductible is $500. That is what you pay before the plan starts to pay.",
            "Your deductible is $500. That is a good deal.",
            "This adds a view of your own. It does not explain the term.",
        ),
        Lesson(
            "Leave easy lines alone",
            "Some lines are fine as they are. Tick “This line is already simple” for those.",
            "Stop at the red light.",
            "Stop at the red light.",
            "Bring your car to a halt at the red light.",
            "The change made it longer and harder.",
        ),
        Lesson(
            "Never lose a fact",
            "People will act on what you write. Keep each amount and each deadline. "
            "Keep each “if”, “unless” and “not”. Keep who must do what.",
            "Unless you cancel within 14 days, you shall be charged a $40 fee.",
            "If you do not cancel within 14 days, you must pay a $40 fee.",
            "You may have to pay a fee.",
            "The amount, the deadline and the way out are all gone. “Must” has turned into “may”.",
        ),
    ],
    tests=[
        Test(
            "words",
            "You must purchase a permit and retain the receipt for 30 days.",
            "purchase retain",
        ),
        Test("leave", "Keep your dog on a leash."),
        Test(
            "split",
            "The library is closed on Sundays, but you can return books in the box by the door, "
            "and the late fee is $2 for each book.",
        ),
        Test(
            "clause",
            "The parking lot, which was paved by a local firm some time ago, "
            "costs $5 for each car.",
            "which was paved by a local firm some time ago",
        ),
    ],
)


def training_of(campaign: Campaign) -> Training:
    if campaign.training is not None:
        return Training.from_json(campaign.training)
    # The other kinds of HIT need only the instructions on their own page.
    return STANDARD if kind_of(campaign).has_standard_training else Training([], [])


def asks_to_share(campaign: Campaign) -> bool:
    return SHARING in " ".join((campaign.consent or CONSENT).split())
