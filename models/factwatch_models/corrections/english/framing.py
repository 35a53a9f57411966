"""The claim that a swap makes, with its subject named from the article."""

import math
import re
from collections.abc import Iterable
from itertools import takewhile

from rapidfuzz.distance import Indel
from rapidfuzz.process import extractOne

from ...document import Sentence
from ...records import Triple
from ..candidates import Candidate, field_number, field_words
from ..claims import Claim
from ..fixed import dated_fact
from ..mentions import Span, shown, states, telling_words
from ..words import words
from . import subjects
from .phrases import SLOT
from .topic import Topic
from .triples import Reading

_SAME_SENTENCE = 0.7
_MAX_HEAD = 16  # words


def place_of(candidate: Candidate, topic: Topic) -> Sentence | None:
    """The corrected sentence as it stands today, perhaps reworded."""
    if candidate.field:
        return None
    sentences = list(topic.sentences_with(*telling_words(candidate.right, candidate.wrong)))
    corrected, texts = candidate.swap.new_sentence, [sentence.text for sentence in sentences]
    best = extractOne(corrected, texts, scorer=Indel.normalized_similarity, score_cutoff=_SAME_SENTENCE)
    return sentences[best[2]] if best and states(best[0], candidate.right, candidate.wrong) else None


def _with_other_swaps(frame: Triple, span: Span, others: Iterable[Candidate]) -> Triple:
    """The frame as the edit left it."""
    swaps = {other.swap.old: other.swap.new for other in others if other.old_span != span}
    if not swaps:
        return frame
    old = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, swaps))})(?!\w)")
    return Triple._make(old.sub(lambda match: swaps[match[0]], part) for part in frame)


def _group(candidate: Candidate, topic: Topic) -> str:
    """Which of several offices or clubs a field tells of, such as "office: Mayor of Leeds"."""
    own, namesakes = topic.fields_stating(candidate), topic.fields_like(candidate.field)
    if not own or not any(field_number(field.name) for field in namesakes):
        return ""
    number = field_number(own[0].name)
    earlier = takewhile(lambda field: field is not own[0], topic.article.fields)
    above = (field for field in earlier if field_number(field.name) == number)
    # Fields without a number also hold the name and the picture, which have no link.
    heads = (field for field in above if number or field.link_targets)
    head = next((field for field in heads if 0 < len(words(shown(field.value))) <= _MAX_HEAD), None)
    # Words that are newer than the correction may be vandalism, which an entry must not quote.
    if head is None or candidate.written.get(head.raw, math.inf) > candidate.timestamp:
        return ""
    return f"{field_words(head.name)}: {shown(head.value)}"


def claim_of(
    candidate: Candidate, reading: Reading, topic: Topic, place: Sentence | None, others: Iterable[Candidate]
) -> Claim:
    """The candidate's claim. `others` are the swaps that its edit made in the same sentence."""
    if candidate.field:
        # A further infobox may be about something else, such as an album in a band's article.
        templates = [box.template for box in topic.article.boxes]
        is_main = len(templates) < 2 or templates[0] == candidate.template
        if dated_fact(candidate.field) == "start":  # a person's infobox often embeds that of their career
            is_main = is_main or any(topic.is_told_of_in(own.box) for own in topic.fields_stating(candidate))
        frame = reading.frame._replace(subject=topic.name if is_main else "an infobox")
    elif not reading.verb:
        frame = Triple("the text", "says", candidate.before + SLOT + candidate.after)
    else:
        frame = subjects.resolve(reading, candidate.swap.old_sentence, topic, place)
    new_frame = _with_other_swaps(frame, candidate.old_span, others)
    if candidate.field:  # the rest of the value may have changed too
        (start, end), line = candidate.new_span, candidate.swap.new_sentence
        new_frame = frame._replace(object=line[:start].partition(": ")[2] + SLOT + line[end:])
    is_own = frame.subject == topic.name
    return Claim(
        frame=frame,
        new_frame=new_frame,
        wrong=candidate.wrong,
        right=candidate.right,
        sentence=candidate.swap.old_sentence,
        topic=topic.name,
        verb=reading.verb,
        passive=reading.passive,
        person=bool(topic.is_person) if is_own else reading.frame.subject in reading.people,
        field=candidate.field,
        group=_group(candidate, topic),
        nested=reading.nested,
    )
