"""The sentence of each reason, by the name under which operators translate it."""

WORDING = {
    "partner": (
        "“{trigger}” went from {old} to {new} on {date}, but “{field}” did not change; "
        "it followed in {hits} of {trials} such updates."
    ),
    "partner-grew": (
        "“{trigger}” was extended on {date}, but “{field}” did not change; "
        "it followed in {hits} of {trials} such updates."
    ),
    "predicted": (
        "“{trigger}” went from {old} to {new} on {date}; after such edits “{field}” usually changes too."
    ),
    "date-behind": "“{trigger}” went from {old} to {new} on {date}, but “{field}” still dates it to {value}.",
    "value-behind": (
        "“{trigger}” went from {old} to {new} on {date}, but “{field}” is still the older {value}."
    ),
    "source-behind": (
        "“{trigger}” went from {old} to {new} on {date}, but “{field}” still gives the old source."
    ),
    "inline-date": "“{field}” went from {old} to {new} on {date}: the figure is new, but its date is not.",
    "relation": "“{field}” is {value}, but {formula} gives {expected}.",
    "relation-part": "“{field}” became {value} on {date}, but {formula} still gives {result}.",
    "prose": "On {date} the text was changed from {old} to {new}, but “{field}” still says {value}.",
    "older-year": (
        "“{field}” says {value}, but {hits} of {trials} pages with this infobox have {year} or later."
    ),
    "older-year-cohort": (
        "“{field}” says {value}, but {hits} of {trials} pages whose “{group}” is {member} "
        "have {year} or later."
    ),
    "replaced": "“{field}” still says {value}, which {hits} of {trials} pages have replaced by {expected}.",
    "expired": "“{field}” says {value}, which lay ahead when it was written on {written} and has now passed.",
    "rhythm": "“{field}” was updated about every {days} days, but has not changed since {last}.",
}
