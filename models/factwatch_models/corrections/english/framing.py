"""The claim that a swap makes, with its subject named from the article."""

import math
import re
from collections.abc import Iterable

from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from ...records import Triple
from ..articles import Article, ProseSentence
from ..candidates import Candidate, field_number, field_words
from ..claims import Claim
from ..mentions import states, telling_words
from ..words import words
from . import subjects
from .phrases import SLOT
from .triples import Reading

_SAME_SENTENCE = 0.7
_MAX_HEAD = 16  # words


def place_of(one: Candidate, article: Article) -> ProseSentence | None:
    """The corrected sentence as it stands today, perhaps reworded."""
    if one.field:
        return None
    sentences = list(article.sentences_with(*telling_words(one.right, one.wrong)))
    best = extractOne(
        one.swap.new_sentence,
        [sentence.text for sentence in sentences],
        scorer=Indel.normalized_similarity,
        score_cutoff=_SAME_SENTENCE,
    )
    return sentences[best[2]] if best and states(best[0], one.right, one.wrong) else None


def _with_other_swaps(frame: Triple, one: Candidate, others: Iterable[Candidate]) -> Triple:
    """The frame as the edit left it."""
    swaps = {other.swap.old: other.swap.new for other in others if other.old_span != one.old_span}
    if not swaps:
        return frame
    old = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, swaps))})(?!\w)")
    return Triple._make(old.sub(lambda match: swaps[match[0]], part) for part in frame)


def _group(one: Candidate, article: Article) -> str:
    """Which of several offices or clubs a field tells of, such as "office: Mayor of Leeds"."""
    namesakes = article.fields_like(one.field)
    own = [field for field in namesakes if states(field.text, one.right, one.wrong)]
    if not own or not any(field_number(field.name) for field in namesakes):
        return ""
    number = field_number(own[0].name)
    above = [
        field
        for field in article.fields[: article.fields.index(own[0])]
        if field_number(field.name) == number
    ]
    # Fields without a number also hold the name and the picture, which have no link.
    heads = (field for field in above if number or "[[" in field.wikitext)
    head = next((field for field in heads if 0 < len(words(field.text)) <= _MAX_HEAD), None)
    # Words that are newer than the correction may be vandalism, which an entry must not quote.
    if head is None or one.written.get(head.wikitext, math.inf) > one.swap.timestamp:
        return ""
    return f"{field_words(head.name)}: {head.text}"


def claim_of(
    one: Candidate,
    reading: Reading,
    article: Article,
    place: ProseSentence | None,
    others: Iterable[Candidate],
) -> Claim:
    if one.field:
        # A further infobox may be about something else, such as an album in a band's article.
        is_main = len(article.boxes) < 2 or article.boxes[0].template == one.template
        frame = reading.frame._replace(subject=article.name if is_main else "an infobox")
    elif not reading.verb:
        frame = Triple("the text", "says", one.before + SLOT + one.after)
    else:
        frame = subjects.resolve(reading, one.swap.old_sentence, article, place)
    is_own = frame.subject == article.name
    return Claim(
        frame=frame,
        new_frame=_with_other_swaps(frame, one, others),
        wrong=one.wrong,
        right=one.right,
        sentence=one.swap.old_sentence,
        topic=article.name,
        verb=reading.verb,
        passive=reading.passive,
        person=bool(article.is_person) if is_own else reading.frame.subject in reading.people,
        field=one.field,
        group=_group(one, article),
        nested=reading.nested,
    )
