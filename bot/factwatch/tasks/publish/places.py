"""What the config says of the bot's pages: their titles, their wording, and the script that reads them."""

from ... import yaml_file
from ...config import Config, Project
from ...errors import FactwatchError
from ...render import marks
from ...render.wording import Wording
from ...wiki.client import Wiki, connect


def wording(config: Config) -> Wording:
    """The messages, with the config's translations. Raises FactwatchError if those are faulty."""
    return Wording(yaml_file.read(config.wording, dict[str, str]) if config.wording else None)


class Places:
    """The titles that the config gives the bot's pages. Raises FactwatchError if two are the same."""

    def __init__(self, wiki: Wiki, config: Config) -> None:
        self.home = wiki.title(f"User:{wiki.bot}/factwatch")
        self.shutoff = wiki.title(config.shutoff_page or f"{self.home}/shutoff")
        self._is_made_up = not wiki.knows_bot
        self.ignore = wiki.title(config.ignore_page or f"{self.home}/ignore")
        self.log = config.akb.log_page and wiki.title(config.akb.log_page)
        self.marks, self.script = f"{self.home}/marks", f"{self.home}.js"
        self.lists: dict[Project, str] = {
            project: wiki.title(project.list_page or f"{self.home}/{project.label}")
            for project in config.projects
        }
        titles = [self.shutoff, self.ignore, *filter(None, [self.log]), *self.lists.values()]
        for title in titles:
            parent, _, last = title.rpartition("/")
            if titles.count(title) > 1 or (last.isdecimal() and parent in self.lists.values()):
                raise FactwatchError(f"the config uses {title} for two things; give each its own page")

    def is_made_up(self, title: str) -> bool:
        """Whether it lies under the name that stands in for an unknown bot's. Anyone could make that page."""
        return self._is_made_up and title.startswith(f"{self.home}/")


def script(config: Config) -> str:
    """The user script's JavaScript. Raises FactwatchError if the bot's name is unknown."""
    with connect(config) as wiki:
        if not wiki.knows_bot:
            raise FactwatchError("the script needs the bot's name; set `bot` in the config")
        return marks.script(Places(wiki, config).marks, config.mark_pages)
