"""Articles with their fixes made. Nothing is saved."""

from collections.abc import Iterable
from difflib import unified_diff

from factwatch_models.document import Article
from factwatch_models.fixes import Edited, edited
from factwatch_models.records import Finding


def edit_of(article: Article, findings: Iterable[Finding]) -> Edited:
    """The article with the fixes of these findings, as one edit."""
    return edited(article, [finding.proposing.fix for finding in findings if finding.proposing])


def diff_of(article: Article, text: str) -> str:
    """From the article to a new text, as a unified diff that `patch` takes; "" if they are the same."""
    sides = article.wikitext.split("\n"), text.split("\n")
    return "".join(
        f"{line}\n" for line in unified_diff(*sides, article.title, article.title, n=1, lineterm="")
    )
