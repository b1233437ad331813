"""People with an account. Crowd workers need none."""

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from corpus_text.errors import InputError
from jobs.models import Due


class Role(models.TextChoices):
    """Everyone with an account may contribute. An administrator has every role."""

    MODERATOR = "moderator", "Moderator: publishes documents, versions and measures"
    REVIEWER = "reviewer", "Reviewer: decides on held answers in every campaign"
    ORGANISER = "organiser", "Organiser: runs campaigns and spends money"
    ADMINISTRATOR = "administrator", "Administrator: does everything and gives roles"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, email: str | None) -> "User":
        return self.get(email=(email or "").lower())

    def administrators(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True, roles__icontains=Role.ADMINISTRATOR.value)


class User(AbstractBaseUser):
    # NULL for a researcher who only asked for a token, and after erasure.
    email = models.EmailField(unique=True, null=True)  # noqa: DJ001
    name = models.CharField(max_length=200)
    roles = models.JSONField(default=list, blank=True)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(auto_now_add=True)
    accepted_licence_at = models.DateTimeField(null=True, blank=True)
    password_changed_at = models.DateTimeField(null=True, blank=True)

    objects = UserManager()

    USERNAME_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    def has_role(self, role: Role) -> bool:
        return role in self.roles or Role.ADMINISTRATOR in self.roles

    @property
    def is_guest(self) -> bool:
        """A researcher who only asked for a token has no way to sign in."""
        return not self.email

    @property
    def can(self) -> dict[str, bool]:
        """For templates: `user.can.moderator`."""
        return {role.value: self.has_role(role) for role in Role}


def user_with_email(email: str) -> User:
    user = User.objects.filter(email=email.strip().lower()).first()
    if user is None:
        raise InputError(f"No account has the address {email}.")
    return user


class Token(models.Model):
    """Only the digest is kept, so a copy of the database gives no access."""

    user = models.OneToOneField(User, models.CASCADE, related_name="token")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()


class SetupLink(models.Model):
    """The one-time link that creates the first administrator."""

    digest = models.CharField(max_length=64, unique=True)


class ResetRequest(Due):
    """A due one is waiting to be mailed. Its link is made then, and never stored."""

    user = models.OneToOneField(User, models.CASCADE, related_name="reset_request")
    site = models.URLField()  # The address that the link starts with.
