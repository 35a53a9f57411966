# Every word that the bot shows on the wiki. To translate, save the output of `factwatch wording`,
# change the right-hand sides, and name the file under `wording` in factwatch.yaml.
# Keep the {placeholders}. A message that you leave out stays English.

# The maintenance list (wikitext)
list_intro: "These facts look out of date, judging by the edit history. The most useful come first. Check a source before you edit: the bot can be wrong."
list_help: "To take a row off the list, choose ''wrong'' or ''hide'' and save. That adds a line to the {ignore_page}."
list_ignore_page: "ignore page"
list_count: "Open: '''{count}'''."
list_fixed: "Fixed since the last update: '''{count}''' ({articles})."
list_none_fixed: "Nothing was fixed since the last update."
list_empty: "Nothing looks out of date at present."
list_unused: "This page is not needed at present: see {list_page}."
list_parts: "Pages: {links}"
list_cut: "Not shown: {count} more."
article: "Article"
field: "Field"
value: "Value"
why: "Why it looks stale"
since: "Since"
evidence: "Evidence"
importance: "Importance"
actions: "Actions"
importance_top: "Top"
importance_high: "High"
importance_mid: "Mid"
importance_low: "Low"

# The list, the notices and the marks in articles (plain text)
prose: "article text"
expected: "Expected: {value}."
diff: "diff {number}"
edit: "edit"
wrong: "wrong"
hide: "hide"

# The ignore page (wikitext)
ignore_intro: "Each line below keeps one row off the bot's lists until the value changes. The ''wrong'' and ''hide'' links write such a line for you. To write one yourself, start it with an asterisk, link the article and name the field. Add the word ''wrong'' if the bot erred: a rule that several established editors call wrong is switched off. Remove a line to bring its row back."

# Talk notices (wikitext)
notice_heading: "The infobox may be out of date"
notice_intro: "Judging by this article's history, the infobox may need an update. Please check a source first."
notice_item: "'''{field}''' is “{value}”. {why} ({links})"
notice_outro: "I am a bot and never edit articles. You may remove this section: I will not start another here. Similar cases are on {list_page}."
notice_resolved: "'''Resolved:''' the infobox has been updated."
notice_withdrawn: "'''Withdrawn:''' this notice no longer applies."

# Marks in articles (plain text)
mark_label: "This value may be out of date"
mark_note: "This infobox may be out of date:"
mark_dismiss: "Dismiss:"

# Edit summaries
summary_list: "Update the list. Open: {count}. Fixed: {fixed}"
summary_ignore: "Explain the ignore page"
summary_notice: "The infobox may be out of date"
summary_resolved: "Close my notice"
summary_marks: "Update the marks for articles"
summary_log: "Update the log of corrections"
