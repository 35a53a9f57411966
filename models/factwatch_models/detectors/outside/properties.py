"""The properties and items of Wikidata that the bot knows by name."""

from ...findings.outside_facts import Mark

POPULATION = "P1082"
POINT_IN_TIME, START, END, DEATH = "P585", "P580", "P582", "P570"
INSTANCE_OF, HUMAN, WHY_PREFERRED = "P31", "Q5", "P7452"
DATES = ("P569", DEATH, "P571", "P577")  # birth, death, inception and publication
REFERENCE_URL, STATED_IN, TITLE, RETRIEVED, PUBLISHED = "P854", "P248", "P1476", "P813", "P577"
ARCHIVE_URL, ARCHIVE_DATE, IMPORTED_FROM, IMPORT_URL = "P1065", "P2960", "P143", "P4656"
# As qualifiers' values: an acting holder; "circa"; "greater than" and "less than".
ACTING, CIRCA, BOUNDS = "Q4676846", "Q5727902", {"Q47035128", "Q52834024"}

# Places that change hands. Other statements about items are not stored.
HOLDERS = {
    "P6": "head of government",
    "P35": "head of state",
    "P54": "member of sports team",
    "P98": "editor",
    "P102": "political party",
    "P115": "home venue",
    "P118": "league",
    "P169": "chief executive officer",
    "P286": "head coach",
    "P488": "chairperson",
    "P505": "general manager",
    "P634": "captain",
    "P749": "parent organization",
    "P1037": "director or manager",
    "P1075": "rector",
    "P1308": "officeholder",
    "P3975": "secretary general",
    "P5769": "editor-in-chief",
}
CLUB = "P54"  # it also holds national teams
OF_PEOPLE = {CLUB, "P102"}  # only a person has them
# With the language's list of nouns for what can hold them. The other places are held by people.
HELD_BY_THINGS = {CLUB: "clubs", "P102": "parties", "P115": "venues", "P118": "leagues", "P749": "owners"}

# Qualifiers that leave a figure a measure of the whole subject. Any other one narrows it.
NEUTRAL_QUALIFIERS = {
    POINT_IN_TIME,
    START,
    END,
    REFERENCE_URL,
    STATED_IN,
    RETRIEVED,
    PUBLISHED,
    "P143",  # imported from
    "P459",  # determination method
    "P1480",  # sourcing circumstances
    "P1538",  # number of households
    "P1539",  # female population
    "P1540",  # male population
    "P1896",  # source website
    "P5102",  # nature of statement
    "P6343",  # urban population
    "P6344",  # rural population
    WHY_PREFERRED,
}
PART = "P518"
EXPECTED = "Q50376823"  # as a qualifier's value
METHODS = {"Q39825": Mark.CENSUS, "Q791801": Mark.ESTIMATE}  # likewise

# As `Quantity.unit` names them. A figure in any other unit is not stored.
UNITS = {
    "1": "",
    "Q199": "",  # the number one
    "Q5": "",  # humans
    "Q11229": "concentr-percent",
    "Q11573": "length-meter",
    "Q828224": "length-kilometer",
    "Q253276": "length-mile",
    "Q3710": "length-foot",
    "Q25343": "area-square-meter",
    "Q712226": "area-square-kilometer",
    "Q232291": "area-square-mile",
    "Q35852": "area-hectare",
    "Q81292": "area-acre",
    "Q11570": "mass-kilogram",
    "Q4917": "USD",
    "Q4916": "EUR",
    "Q25224": "GBP",
    "Q8146": "JPY",
    "Q39099": "CNY",
    "Q80524": "INR",
    "Q25344": "CHF",
    "Q1104069": "CAD",
    "Q259502": "AUD",
    "Q1472704": "NZD",
    "Q31015": "HKD",
    "Q190951": "SGD",
    "Q208526": "TWD",
    "Q202040": "KRW",
    "Q41044": "RUB",
    "Q173117": "BRL",
    "Q4730": "MXN",
    "Q181907": "ZAR",
    "Q122922": "SEK",
    "Q132643": "NOK",
    "Q25417": "DKK",
    "Q123213": "PLN",
    "Q131016": "CZK",
    "Q131645": "RON",
    "Q172872": "TRY",
    "Q177882": "THB",
    "Q188289": "PKR",
    "Q203567": "NGN",
}
