from hits.models.backgrounds import Background, Tally
from hits.models.campaigns import Advice, Campaign, Hit, HitItem
from hits.models.listings import Listing
from hits.models.money import Payment, Payout
from hits.models.work import Assignment, Enrolment, Invitation, TrainingAttempt, Visit, Worker

__all__ = [
    "Advice",
    "Assignment",
    "Background",
    "Campaign",
    "Enrolment",
    "Hit",
    "HitItem",
    "Invitation",
    "Listing",
    "Payment",
    "Payout",
    "Tally",
    "TrainingAttempt",
    "Visit",
    "Worker",
]
