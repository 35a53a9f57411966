"""HTTP as Wikimedia asks for it: a User-Agent that names the operator, and patience with a busy server."""

from importlib.metadata import version

import requests
from requests.adapters import HTTPAdapter, Retry


def polite_session(contact: str) -> requests.Session:
    session = requests.Session()
    comment = f" ({' '.join(contact.split())})" if contact else ""
    agent = f"factwatch/{version('factwatch')}{comment} {requests.utils.default_user_agent()}"
    session.headers["User-Agent"] = agent.encode()
    retry = Retry(total=3, backoff_factor=0.5, status_forcelist=(429, 502, 503, 504), raise_on_status=False)
    for scheme in "http://", "https://":
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def cause(error: requests.RequestException) -> str:
    """A few words, where the exception's own message runs to several lines."""
    return type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
