"""Finding and erasing someone with an account."""

from accounts.models import User
from corpus_text.errors import InputError
from corpus_text.normalise import clean
from jobs.removals import note_removals
from operations.withdrawal.service import withdraw_unpublished

REASON = "Its contributor's account was erased."


def find(number: int | None, name: str) -> User:
    which = {"pk": number} if number else {"name__iexact": clean(name), "email": None}
    users = list(User.objects.filter(is_active=True, **which).order_by("pk"))
    if not users:
        wanted = f"the number {number}" if number else f"the name “{name}” and no address"
        raise InputError(f"No account has {wanted}. Look for it on the People page.")
    if len(users) > 1:
        found = ", ".join(f"{user.pk} (joined {user.joined_at:%Y-%m-%d})" for user in users)
        raise InputError(f"Several accounts have the name “{name}”. Give a number: {found}.")
    return users[0]


def check_may_go(user: User) -> None:
    if list(User.objects.administrators().select_for_update()) == [user]:
        raise InputError("This is the only administrator. Give someone else that role first.")


def cut_ties(user: User) -> None:
    note_removals("account", User.objects.filter(pk=user.pk))
    withdraw_unpublished(user, REASON)
