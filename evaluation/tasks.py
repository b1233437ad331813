"""The jobs of this package."""

from evaluation.leaderboard.boards import add_missing_boards, delete_withdrawn_boards, prepare_board
from evaluation.leaderboard.results import rescore_outdated, score_entry
from evaluation.models import Board, Entry
from jobs.claims import work_on
from jobs.schedule import Lane, job
from quality.verdicts.model_work import work_with_model


@job(every=2, lane=Lane.SLOW)
def prepare_boards() -> bool:
    delete_withdrawn_boards()
    add_missing_boards()
    return work_on(Board.objects.all(), lambda rows: prepare_board(*rows), is_long=True)


@job(every=60, lane=Lane.SLOW)
def rescore_entries() -> bool:
    rescore_outdated()
    return False


@job(every=1, lane=Lane.SLOW)
def score_entries() -> bool:
    return work_with_model(Entry.objects.all(), lambda rows: score_entry(*rows), is_long=True)
