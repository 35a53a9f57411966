"""The bot's account, from environment variables or else from pywikibot's user-config.py."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ..config import Address
from ..errors import FactwatchError

try:
    import pywikibot  # runs user-config.py
    from pywikibot.comms import http
    from pywikibot.login import LoginManager
except Exception as error:  # its text could quote a line with a secret
    raise FactwatchError(f"pywikibot cannot start ({type(error).__name__}); check user-config.py") from None

OTHER_FAMILY = "factwatch"  # pywikibot's name for a wiki outside Wikimedia
_OAUTH = [
    f"FACTWATCH_{name}" for name in ("CONSUMER_TOKEN", "CONSUMER_SECRET", "ACCESS_TOKEN", "ACCESS_SECRET")
]


@dataclass(frozen=True)
class Account:
    login_name: str  # "Name@suffix" for a bot password
    password: str = field(default="", repr=False)
    oauth: tuple[str, ...] = field(default=(), repr=False)

    @property
    def name(self) -> str:
        return user_name(self.login_name.partition("@")[0])


def user_name(typed: str) -> str:
    name = " ".join(typed.replace("_", " ").split()).removeprefix("User:")
    return name[:1].upper() + name[1:]


def configured_name(address: Address) -> str:
    names = pywikibot.config.usernames
    by_code = {**names.get("*", {}), **names.get(address.family or OTHER_FAMILY, {})}
    return os.environ.get("FACTWATCH_USERNAME", "").strip() or by_code.get(address.code, by_code.get("*", ""))


def find(address: Address, site: pywikibot.site.APISite) -> Account | None:
    name, password = configured_name(address), os.environ.get("FACTWATCH_PASSWORD", "").strip()
    oauth = tuple(os.environ.get(variable, "").strip() for variable in _OAUTH)
    if any(oauth) and not all(oauth):
        raise FactwatchError(f"OAuth also needs {_OAUTH[oauth.index('')]}")
    if not any(oauth):
        oauth = () if password else tuple(http.get_authentication(address.api) or ())
    if not name:
        if password or len(oauth) == 4:
            raise FactwatchError("the bot's user name is missing; set FACTWATCH_USERNAME")
        return None
    if len(oauth) == 4:
        pywikibot.config.authenticate[urlsplit(address.api).netloc] = oauth
        return Account(name, oauth=oauth)
    if password:
        return Account(name, password)
    try:
        stored = LoginManager(site=site, user=user_name(name))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        raise FactwatchError("the password file has a faulty line; see user-config.py.sample") from None
    return Account(stored.login_name, stored.password) if stored.password else None
