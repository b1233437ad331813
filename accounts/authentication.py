"""`Authorization: Token ...` for the API."""

from rest_framework import authentication, exceptions

from accounts.models import Token, User
from accounts.tokens import digest


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        tokens = Token.objects.select_related("user").filter(user__is_active=True)
        token = tokens.filter(digest=digest(key)).first()
        if token is None:
            raise exceptions.AuthenticationFailed("This token is unknown, or has been replaced.")
        return token.user, token
