from hits.models.backgrounds import Background, Tally
from hits.models.campaigns import Advice, Campaign, Hit, HitItem
from hits.models.listings import Listing
from hits.models.money import Payment, Payout
from hits.models.reader_studies import (
    Arm,
    Passage,
    PassageQuestion,
    PassageText,
    ReaderStudy,
    Reading,
    ShownLine,
)
from hits.models.work import Assignment, Enrolment, Invitation, TrainingAttempt, Visit, Worker

__all__ = [
    "Advice",
    "Arm",
    "Assignment",
    "Background",
    "Campaign",
    "Enrolment",
    "Hit",
    "HitItem",
    "Invitation",
    "Listing",
    "Passage",
    "PassageQuestion",
    "PassageText",
    "Payment",
    "Payout",
    "ReaderStudy",
    "Reading",
    "ShownLine",
    "Tally",
    "TrainingAttempt",
    "Visit",
    "Worker",
]
