"""Sentences and fields that look forward to a past date, and sentences that are dated long ago."""

import time
from urllib.parse import unquote

import pytest

from dumpkit import box, factwatch, rows
from factwatch import profiles
from factwatch.render.urls import text_fragment
from factwatch_models.detectors import detectors
from factwatch_models.document import Article
from factwatch_models.findings import judging, policy
from factwatch_models.findings.evidence import Clock, Context
from factwatch_models.records import Source, Tier
from factwatch_models.wikitext.values import Date
from storykit import Story

ENGLISH = profiles.load("en")
NOW = Date(2025, 11, 20).start
OPENING = "'''Elmby''' is a band.\n\n"
PROMISE = "The album will be released on 4 May 2013."


def cite(date):
    return f"<ref>{{{{cite web|url=https://a.example/1999|title=In 2030|date={date}}}}}</ref>"


def found(text, edited=NOW, profile=ENGLISH, opening=OPENING):
    article = Article.of_text("Elmby", opening + text, profile, Source(1, "Elmby", 1, edited))
    kinds = [detectors()[kind] for kind in ("expired", "aged")]
    context, settling = Context(clock=Clock(NOW, NOW)), judging.Settling(now=NOW, wait=0)
    return policy.in_order(judging.find(article, kinds, context, settling))


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("It is scheduled to premiere November 1, 2013.", "1 November 2013"),
        ("Their ''Third'' will be released in [[2024 in music|2024]].", "2024"),
        ("It will be released<ref>Zine. 2030</ref> in St. Louis in {{start date|2013|5}}.", "May 2013"),
        ("The bridge will be designed and built in 2019.", "2019"),
        ("The bridge is expected to be completed by the end of 2019.", "2019"),
        ("The hall is to be opened in early 2025.", "June 2025"),
        ("They will tour in the summer of 2025.", "September 2025"),
        ("In 2019, they will tour Canada.", "2019"),
        ("The line is to be electrified by 2019.", "2019"),
        ("The plant is expected to reopen on Sept. 5, 2021.", "5 September 2021"),
        ("He signed a deal that keeps him at the club until June 2022.", "June 2022"),
        ("They have been confirmed to play in Leeds in May 2019.", "May 2019"),
        ("The city plans to build a stadium for the 2018 season.", "2018"),
        ("They are working on an album, due out in March 2012.", "March 2012"),
        ("Rain is an upcoming 2015 film directed by Ann Lee.", "2015"),
        ("Work began in 2010 and is scheduled for completion by 2012.", "2012"),
        ("In 2008, the school is hoping to receive a charter.", "2008"),
        ("She has released two albums, with a third scheduled for release in 2010.", "2010"),
        ("The mall, when completed in 2009, will provide shops.", "2009"),
        ("He is under contract with Leeds until June 2015.", "June 2015"),
        ("The work will tide the road over until 2011.", "2011"),
        ("They will begin issuing computerized cards in 2012.", "2012"),
        ("They said that it should be released in 2018.", "2018"),
        ("The lease expires in 2014.", "2014"),
        ("Her term ends on 1 July 2011.", "1 July 2011"),
        ("She is running for governor in 2018.", "2018"),
        ("She is a candidate in the 2018 election.", "2018"),
        ("The mill is to close in 2014.", "2014"),
        ("The road should be finished by 2014.", "2014"),
        ("He is signed through 2014.", "2014"),
        ("The next election is in May 2014.", "May 2014"),
        ("The band hope to resume touring in 2021.", "2021"),
        ("It is scheduled to close on the morning of May 9, 2009.", "9 May 2009"),
        ("The 2014 Elm Open will be the 100th running of the race.", "2014"),
        ("The 2013–14 season is the 18th successive season that the club will play.", "2014"),
        ("They will record an album in 2012, to come out on July 17.", "2012"),
        ("It will open in May 2012 and, on 5 June 2012, the mayor spoke.", "May 2012"),
        ("Work will begin in 2010 and end in 2012.", "2012"),
        ("In March 2012 they said that they will play at Warped Tour 2013.", "2013"),
        ('Their song "We Were 2050" will be released in 2013.', "2013"),
        ("On 3 December 2015 it was announced that it will air on 2 January.", "2 January 2016"),
        ("In June 2014 they signed a deal. An album will follow later this year.", "2014"),
        ("An album is due next year." + cite("2 May 2016"), "2017"),
        (
            f"It will open in May.<ref name=a/>\n\nMore.{cite('2016-02-01').replace('f>', 'f name=a>', 1)}",
            "May 2016",
        ),
    ],
)
def test_a_promise_whose_time_has_passed(text, due):
    [finding] = found(text)
    assert (finding.best.kind, finding.tier, finding.best.facts["due"]) == ("expired", Tier.STALE, due)
    assert not finding.best.hold and not finding.field


@pytest.mark.parametrize(
    "text",
    [
        "The new trains will replace the fleet built in 2003.",
        "The company plans to reopen the mine, closed in 2009.",
        "By 2050 a third will be aged 65 and over, as projected in December 2006.",
        "Rail will be laid as approved in the November 2003 election.",
        "The calendar is said to predict that the world will end in December 2012.",
        "The poster read: The circus will return in May 2011.",
        'He said, "It is done. It will be released in 2013."',
        "He said that 'it will be released in 2013'.",
        "He said:\n<blockquote>\nIt will be released in 2013.\n</blockquote>",
        "{{quote|\nIt will be released in 2013.\n}}",
        "We will tour in 2013!",
        "They announced that it would be released in 2013.",
        "It was scheduled for release in 2013.",
        "Originally scheduled for May 2013, the album has been delayed.",
        "They announced an album, to be released in 2013.",
        "They announced plans to tour in 2013.",
        "== Plot ==\n=== Act one ===\nThe comet will hit in 2012.",
        "They wrote ''The world will end in 2012'' together.",
        "His will set up a trust in 2008.",
        "In 2005 a study predicted that prices will double by 2010.",
        "Groves expected to have another ready on 19 August 2005.",
        "Tentative plans to release an album in 2018 were announced.",
        "It is a band, active from 1989 until 2001.",
        "A last show is forthcoming and the band has teased images in August 2017.",
        "They also formally announced an album, to be released in 2013.",
        "In 2012 he co-wrote songs for her upcoming album, which has ten.",
        "Her last will dated May 2008 names him, and the political will to act in 2009 failed.",
        "The poem is set to music in 2005.",
        "They will open the tour, which kicked off on 5 April 2010.",
        "It will open in 2030.",
        "It will open in 2025.",
        "It will open on 15 November 2025.",
        "Work will begin in 2020 and end in 2030.",
        "It will be completed in the 2020s.",
        "It will feature songs from their 2008 album.",
        "It will be their first tour since 2008.",
        "It will include songs recorded in 2008.",
        "The film is set in 2013.",
        "The loss is due to a fire in 2013.",
        "In 1985 he will join the army.",
        "The lake will usually close on 1 May." + cite("2 May 2016"),
        "The lake will close in winter.",
        "An album will follow later this year.",
        "In 2003 they formed. They will tour next year." + cite("2 May 2025"),
        f"<!-- {PROMISE} -->",
        f"It is so.<ref>{PROMISE}</ref>",
        PROMISE + "{{update inline|date=May 2020}} It is long.",
        PROMISE + "<ref>A</ref> {{Needs update}}",
        PROMISE + "{{Update after|2030|1|1}}",
        "The fire is likely to have started in 2018.",
        "* 2015: The merger takes effect on 1 July 2015.",
        "The 2008 Act will apply to all shops.",
        "The plan to open it in 2012 involved two firms.",
        "The summer will occur between the months of April and July." + cite("10 April 2015"),
    ],
)
def test_what_is_not_expired(text):
    assert not found(text)


def test_a_relative_date_is_no_later_than_the_last_edit():
    [finding] = found("An album will follow later this year.", edited=Date(2019, 3, 2).start)
    assert "written by March 2019" in finding.best.sentence


def test_seasons_are_others_in_the_south():
    assert not found("They will tour in spring 2025.", opening="'''Elmby''' is an Australian band.\n\n")


def test_a_tag_belongs_to_the_sentence_before_it():
    [finding] = found(f"It is long.{{{{update inline}}}}<ref>A</ref> {PROMISE}")
    assert finding.value == PROMISE


def test_a_bare_promise_comes_before_a_reported_one():
    reported = "They announced that it will be released in 2009."
    assert [finding.value for finding in found(f"{reported} {PROMISE}")] == [PROMISE, reported]


@pytest.mark.parametrize(
    ("later", "is_named"),
    [
        ("The album was released on 9 June 2013.", True),
        ("In 2014 the album was cancelled.", True),
        ("The single was released on 9 June 2013.", False),
        ("The album was released on 9 June 2019.", False),
    ],
)
def test_it_points_to_what_happened(later, is_named):
    [finding] = found(f"{PROMISE}\n\nThey toured. {later}")
    assert (later in finding.best.sentence) == is_named


@pytest.mark.parametrize(
    "text",
    [
        "Her brother will stand trial for fraud in May 2013.",
        "This STUPID band will split in 2013.",
        "The singer is set to appear in court in June 2020.",
        "Her daughter Emma will start at Oakwood School in September 2021.",
        "As of 2015, the singer lives at 14 Elm Street and works there.",
        "As of 2015, Smith still lives in Leeds.",
        "The band will tour in May 2013, after her recovery.",
    ],
)
def test_what_could_hurt_someone_is_held_back(text):
    [finding] = found(text)
    assert finding.best.hold


@pytest.mark.parametrize(("category", "is_held"), [("Living people", True), ("Towns in Kent", False)])
def test_a_sentence_means_what_those_beside_it_tell_of_a_living_person(category, is_held):
    [finding] = found(f"Smith went to prison. Smith should be released in 2014.\n[[Category:{category}]]")
    assert bool(finding.best.hold) == is_held


@pytest.mark.parametrize(
    ("text", "is_held"),
    [
        ("Smith will begin a course of injections in May 2021.", True),
        ("Smith will be defrocked in May 2021.", True),
        ("Smith will be paid $4 million for the tour in May 2021.", True),
        ("There are rumours that Smith will leave the band in May 2021.", True),
        ("Smith will tour in May 2021, though his wife has left.", True),
        ("Smith will tour in May 2021.", False),
        ("Smith will step down in May 2021.", False),
    ],
)
def test_of_someone_alive_only_a_sentence_on_their_work_is_listed(text, is_held):
    [finding] = found(f"{text}\n[[Category:Living people]]")
    assert bool(finding.best.hold) == is_held


@pytest.mark.parametrize(
    ("quoted", "is_held"),
    [
        ('"a national embarrassment"', True),
        ("“He is a dud”", True),
        ('"Song of the Elm"', False),
        ('"Don\'t Re-enter"', False),
    ],
)
def test_a_title_is_quoted_but_not_what_someone_said(quoted, is_held):
    [finding] = found(f"The band will release a single in May 2013, after {quoted}.")
    assert bool(finding.best.hold) == is_held


def test_a_long_sentence_is_shown_from_near_its_promise():
    [finding] = found("The album, " + "long and " * 40 + "loud, will be released in 2013.")
    assert finding.quote.text.startswith("… ") and finding.quote.text.endswith("will be released in 2013.")


def test_english_words_mean_nothing_on_another_wiki():
    assert not found(PROMISE, profile=profiles.load("de"))


@pytest.mark.parametrize(
    ("template", "field", "value", "is_expired"),
    [
        ("legislature", "next_election1", "May 2024", True),
        ("legislature", "next_election1", "2025", False),
        ("election", "next_election", "1958", False),
        ("album", "released", "2015 (TBA)", True),
        ("country", "footnotes", "It is higher than would be expected, as of July 2007.", False),
        ("album", "released", "June 2007 (date TBD)", True),
        ("venue", "opened", "{{Start date|2013|08|31}} (scheduled)", True),
        ("venue", "opened", "2030 (planned)", False),
        ("venue", "opened", "2015 (originally planned for 2013)", False),
        ("football biography", "currentclub", "[[Elmby F.C.]] (until 30 June 2015)", True),
        (
            "football biography",
            "currentclub",
            "[[A]] (on loan until the end of the season)" + cite(2019),
            True,
        ),
        ("football biography", "currentclub", "[[A]] (on loan until the end of the season)", False),
        ("single", "next_single", "[[She Will Be Loved]] (2004)", False),
        ("venue", "opened", "Expected in 2013", True),
        ("person", "party", "Conservative (until 2021)", False),
        ("person", "image", "Elmby, to be shown in 2016.jpg", False),
    ],
)
def test_a_field_that_looks_forward(template, field, value, is_expired):
    listed = found(OPENING, opening=box(f"Infobox {template}", **{field: value}))
    assert [(finding.field, finding.best.kind) for finding in listed] == [(field, "expired")] * is_expired


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (f"They played [[Al Bo]]'s song. {PROMISE} It has 'Ash', a ballad.", PROMISE),
        ("It rained. Oomph! will tour in May 2013.", "Oomph! will tour in May 2013."),
        ("{{As of|2012}}, the town has six shops.", "As of 2012, the town has six shops."),
    ],
)
def test_a_row_has_its_sentence_as_readers_see_it(text, sentence):
    [finding] = found(text)
    assert finding.value == finding.quote.text == sentence


@pytest.mark.parametrize(
    ("ongoing", "date", "fields"),
    [("Yes", "3 May 2020", ["ongoing"]), ("no", "3 May 2020", []), ("yes", "3 May 2026", [])],
)
def test_an_election_that_is_still_shown_as_ongoing(ongoing, date, fields):
    opening = box("Infobox election", ongoing=ongoing, election_date=date)
    assert [finding.field for finding in found("", opening=opening)] == fields


@pytest.mark.parametrize(
    ("start", "end", "fields"),
    [
        ("1 January 2010", "", ["succeeding2"]),
        ("1 January 2026", "", []),
        ("Never took office (elected 2010)", "", []),
        ("1 January 2010", "Never took office", []),
    ],
)
def test_a_term_that_is_still_shown_as_yet_to_begin(start, end, fields):
    terms = {"term_start": "3 May 2001", "term_start2": start, "term_end2": end, "succeeding2": "[[Bo Reed]]"}
    assert [
        finding.field for finding in found(OPENING, opening=box("Infobox officeholder", **terms))
    ] == fields


@pytest.mark.parametrize(
    ("text", "as_of"),
    [
        ("As of 2012, the shop employed six barbers.", "2012"),
        ("{{As of|2014|5}}, she teaches in Leeds.", "May 2014"),
        ("It has sold 23,000 copies as of early 2013.", "2013"),
        ("As of 2005, the town had a population of 5,000.", "2005"),
        ("As of 2012, he is the chairman of the board.", "2012"),
        ("As of 2008, no resolution had been reached.", "2008"),
        ("As of 2012, it has sold 9 million.\n\n[[Category:Musical groups disestablished in 2004]]", "2012"),
        ("In May 2013, they announced that their next album will be titled ''Ash''.", "2013"),
        ("There are plans to build a marina." + cite("2 May 2016"), "2016"),
        ("They are on tour.{{Update after|2014|3}} It is long.", "March 2014"),
        (PROMISE + "{{update after|2013|May|5}}", "5 May 2013"),
        ("In April 2015, they confirmed that Bo will join them on a song.", "2015"),
        ("The company currently (2011) employs 420 people.", "2011"),
        ("It was announced in June 2012 that Bo will replace Al.", "2012"),
    ],
)
def test_a_sentence_that_is_due(text, as_of):
    [finding] = found(text)
    assert (finding.best.kind, finding.tier, finding.best.facts["as_of"]) == ("aged", Tier.DUE, as_of)


@pytest.mark.parametrize(
    "text",
    [
        "As of 2022, the shop employed six barbers.",
        "As of the 2010 census, there were 5,000 people.",
        "As of 2016, the town had a population of 5,000.",
        "As of 2012 it had sold 9 million, a record at that time.",
        "He revealed that, as of 2013, the band was still seeking a label.",
        "She currently lives in Leeds.",
        "Its members believe that the world will end in 2012.",
        "There are plans to build a marina.",
        "There are plans to build a marina." + cite(2023),
        "There are plans to build a marina by 2030." + cite(2012),
        "There are no plans to build a marina." + cite(2012),
        "{{Update after|2012|12|15}} In 2012, he won the election.",
        "At the time, there were 428,655 voters as of 2008.",
        "The male will defend his nest." + cite(2012),
        "The defeat stalled British plans to reach the river." + cite(2012),
        "In 2012 he announced that it will be titled Ash, but later chose another name.",
        "In 2012 the club announced that it will remain in Leeds.",
        "In 2023 they announced that Bo will join them.",
        "They announced that Bo will join them." + cite(2012),
        "As of 1 July 2006, the trust was renamed.",
        "As of 1942, he had two ships.",
        "As of 2012, it had six shops. By 2024 it had ten.",
        "As of 2012, the shop employed six barbers.{{update inline}}",
        "As of 2012, the shop employed six barbers.{{Update after|2030}}",
        "As of 2012, they had six members.\n\n[[Category:Musical groups disestablished in 2014]]",
    ],
)
def test_what_is_not_due(text):
    assert not found(text)


@pytest.mark.parametrize(
    "unit", ["will be in 2013 ", "As of 2010 a 5. ", "It will open in May.<ref name=a/>\n", "'a "]
)
@pytest.mark.slow
def test_time_grows_with_the_text(unit):
    def cost(count):
        start = time.process_time()
        found(unit * count + PROMISE)
        return time.process_time() - start

    cost(1)
    assert cost(1000) < 30 * cost(100) + 0.3


def test_a_fragment_names_only_words_that_the_page_shows_as_they_are():
    fragment = text_fragment("In 2012, the well-known band ran 5 km, and will tour in 2013.")
    assert unquote(fragment) == "#:~:text=the well-known band ran,tour in 2013&text=the well-known band ran"
    assert "-" not in fragment


TEXT = f"{OPENING}== Life ==\n<!--\n== No ==\n-->\n=== Now ===\nThey met. {PROMISE} It is long.\n"


@pytest.fixture
def story(tmp_path):
    story = Story(tmp_path / "w.db")
    story.edit(TEXT)
    return story


def test_a_row_links_to_its_sentence_and_its_section(story):
    for row in *rows("stale", "--db", story.db), *rows("explain", "Ada", "--db", story.db):
        assert row["value"] == PROMISE and row["edit_url"].endswith("/wiki/Ada?action=edit&section=2")
        assert "/wiki/Ada#:~:text=The%20album%20will" in row["url"] and not row["diff"]
    assert "section=2" in factwatch("explain", "Ada", "--db", story.db).stdout


@pytest.mark.parametrize(
    ("old", "new"),
    [("They met.", "They first met."), ("2013.", "2013.<ref>Zine</ref>"), ("album", "[[album]]")],
)
def test_it_survives_an_unrelated_edit(story, old, new):
    before = story.findings("sentence")
    assert story.edit(TEXT.replace(old, new)) and story.findings("sentence") == before


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [("will be", "was", "fixed"), (PROMISE, "", "fixed"), ("2013.", "2013.{{update inline}}", "withdrawn")],
)
def test_it_ends_when_the_sentence_is_mended_or_tagged(story, old, new, outcome):
    assert not story.edit(TEXT.replace(old, new))
    assert [became for _, became in story.findings("sentence")] == [outcome]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Their film [[W.E (film)|W. E]] will open in May 2013.", "Their film W. E will open in May 2013."),
        ("The album ''Do It.'', is scheduled for May 2013.", "The album Do It., is scheduled for May 2013."),
        ("{{As of|2012}}, the school has 1,200 pupils.", "As of 2012, the school has 1,200 pupils."),
    ],
)
def test_a_row_shows_the_whole_sentence_as_readers_see_it(text, shown):
    assert [finding.quote.text for finding in found(text)] == [shown]
