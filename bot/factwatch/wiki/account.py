"""The bot's account, from environment variables or else from pywikibot's user-config.py."""

import os
from dataclasses import dataclass, field

from requests import PreparedRequest
from requests.auth import AuthBase
from requests_oauthlib import OAuth1

from factwatch_models.wikitext.titles import page_name

from ..config import Address
from ..errors import FactwatchError

try:
    import pywikibot  # runs user-config.py
    from pywikibot.comms import http
    from pywikibot.login import LoginManager
except Exception as error:  # its text could quote a line with a secret
    raise FactwatchError(f"pywikibot cannot start ({type(error).__name__}); check user-config.py") from None

OTHER_FAMILY = "factwatch"  # pywikibot's name for a wiki outside Wikimedia
_ACCESS_TOKEN = "FACTWATCH_ACCESS_TOKEN"
_OAUTH = ["FACTWATCH_CONSUMER_TOKEN", "FACTWATCH_CONSUMER_SECRET", _ACCESS_TOKEN, "FACTWATCH_ACCESS_SECRET"]


class _Bearer(AuthBase):
    """An owner-only OAuth 2.0 access token."""

    def __init__(self, token: str) -> None:
        self._token = token

    def __call__(self, request: PreparedRequest) -> PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


@dataclass(frozen=True)
class Account:
    """A login name, with its password or its OAuth keys."""

    login_name: str  # "Name@suffix" for a bot password
    password: str = field(default="", repr=False)
    signer: AuthBase | None = field(default=None, repr=False)  # with OAuth, in place of a password

    @property
    def name(self) -> str:
        """The user name, without a bot password's suffix."""
        return user_name(self.login_name.partition("@")[0])


def user_name(typed: str) -> str:
    """A typed user name as MediaWiki spells it, without "User:"."""
    return page_name(typed.strip().removeprefix("User:"))


def configured_name(address: Address) -> str:
    """The login name in FACTWATCH_USERNAME or else in user-config.py; "" if neither has one."""
    names = pywikibot.config.usernames
    by_code = {**names.get("*", {}), **names.get(address.family or OTHER_FAMILY, {})}
    return os.environ.get("FACTWATCH_USERNAME", "").strip() or by_code.get(address.code, by_code.get("*", ""))


def _signer_from_variables() -> AuthBase | None:
    values = {name: os.environ.get(name, "").strip() for name in _OAUTH}
    given = [name for name in _OAUTH if values[name]]
    if given == [_ACCESS_TOKEN]:
        # A long token is easily pasted with line breaks.
        return _Bearer("".join(values[_ACCESS_TOKEN].removeprefix("Bearer ").split()))
    if given and given != _OAUTH:
        missing = " and ".join(name for name in _OAUTH if name not in given)
        raise FactwatchError(f"OAuth 1.0a also needs {missing}; OAuth 2.0 takes {_ACCESS_TOKEN} alone")
    return OAuth1(*values.values()) if given else None


def find(address: Address, site: pywikibot.site.APISite) -> Account | None:
    """The account for a wiki, or None. Raises FactwatchError if its settings are incomplete or faulty."""
    name, password = configured_name(address), os.environ.get("FACTWATCH_PASSWORD", "").strip()
    signer = _signer_from_variables()
    if not signer and not password and len(keys := http.get_authentication(address.api) or ()) == 4:
        signer = OAuth1(*keys)
    if not name:
        if password or signer:
            raise FactwatchError("the bot's user name is missing; set FACTWATCH_USERNAME")
        return None
    if signer:
        return Account(name, signer=signer)
    if password:
        return Account(name, password)
    try:
        stored = LoginManager(site=site, user=user_name(name))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        raise FactwatchError("the password file has a faulty line; see user-config.py.sample") from None
    return Account(stored.login_name, stored.password) if stored.password else None
