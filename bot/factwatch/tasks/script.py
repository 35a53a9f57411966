"""Sets the user script up for one bot."""

from ..config import Config
from ..errors import FactwatchError
from ..render import marks
from ..wiki.client import connect
from .publish.places import Places


def script(config: Config) -> str:
    """The user script's JavaScript. Raises FactwatchError if the bot's name is unknown."""
    with connect(config) as wiki:
        if not wiki.knows_bot:
            raise FactwatchError("the script needs the bot's name; set `bot` in the config")
        return marks.script(Places(wiki, config).marks, config.mark_pages)
