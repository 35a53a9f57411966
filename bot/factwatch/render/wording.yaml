# Every word that the bot shows on the wiki. To translate, save the output of `factwatch wording`,
# change the right-hand sides, and name the file under `wording` in factwatch.yaml.
# Keep the {placeholders}. A message that you leave out stays English.

# The maintenance list (wikitext)
list_intro: "These infobox values look wrong or out of date. The most useful come first. Check a source before you edit: the bot can be wrong."
list_help: "To take a row off the list, choose ''wrong'' if the bot erred, which counts against its rule, or ''hide'' if it may be right but nothing is to be done. Then save, which adds a line to the {ignore_page}."
list_ignore_page: "ignore page"
list_count: "Open: '''{count}'''."
list_fixed: "Fixed since the last update: '''{count}''' ({articles})."
list_none_fixed: "Nothing was fixed since the last update."
list_checked: "Checked on {date}. Fields judged: {judged}; unreadable: {unread}. The bot saves this page when a row changes, and otherwise once a week."
list_empty: "Nothing looks out of date at present."
list_unused: "This page is not needed at present: see {list_page}."
list_parts: "Pages: {links}"
list_cut: "Not shown: {count} more."
list_stale: "Wrong or out of date"
list_due: "Due for an update"
list_due_intro: "Nothing contradicts these values, but they are old, so newer ones probably exist. The most overdue and most read come first."
article: "Article"
field: "Field"
value: "Value"
why: "Why it looks stale"
why_due: "Why it is due"
since: "Since"
evidence: "Evidence"
importance: "Importance"
importance_top: "Top"
importance_high: "High"
importance_mid: "Mid"
importance_low: "Low"

# The list, the notices and the marks in articles (plain text)
prose: "article text"
category: "category"
expected: "Expected: {value}."
proposal_date: "The proposed value is as of {date}."
proposal_check: "Check the proposed value against a source."
proposal_cited: "{site} cites {source} for it. Check that source and cite it, since a wiki is not a source."
proposal_uncited: "{site} cites nothing for it. Find a source and cite it, since a wiki is not a source."
diff: "edit of {date}"
version: "version of {date}"
edit: "edit"
wrong: "wrong"
hide: "hide"

# The ignore page (wikitext)
ignore_intro: "Each line below keeps rows off the bot's lists until their values change. The ''wrong'' and ''hide'' links write such a line for you. To write one yourself, start it with an asterisk, link the article and name the field. Add the word ''wrong'' if the bot erred: a rule that several established editors call wrong is switched off. Remove a line to bring its row back."
ignore_puzzled: "'''The bot did not understand these lines, so they hide nothing:'''"
ignore_line: "A line added on {date}"
ignore_no_link: "it does not start with a link to an article."
ignore_no_rows: "the bot has no row for the article that it links to."
ignore_which_field: "it names no field that has a row. Name the field as the list does, or leave only the link to hide all of the article's rows."
# Words that make "wrong" no verdict when they come before it, with spaces between them
ignore_denials: "not no never nothing hardly nor isnt if whether"

# Talk notices (wikitext)
notice_heading: "The infobox may be wrong or out of date"
notice_intro: "The infobox may need an update. Please check a source first."
notice_item: "'''{field}''' is “{value}”. {why} ({links})"
notice_taken_down: "''The bot removed this point, since the wiki no longer shows a revision that it quoted.''"
notice_outro: "I am a bot and never edit articles. You may remove this section: I will not start another here. Similar cases are on {list_page}."
notice_resolved: "'''Resolved:''' the infobox has been updated."
notice_withdrawn: "'''Withdrawn:''' this notice no longer applies."

# Marks in articles (plain text)
mark_label: "This value may be wrong or out of date"
mark_due: "A newer value probably exists"
mark_note: "This infobox may be wrong or out of date:"
mark_dismiss: "Dismiss:"
mark_close: "Close"
fix: "fix"
fix_summary: "Update {fields} (suggested by factwatch)"
fix_changed: "The infobox has changed since the bot looked, so this fix no longer applies."
fix_failed: "The edit form did not open. The article may be protected, or the wiki out of reach."

# Edit summaries
summary_list: "Update the list. Open: {count}. Fixed: {fixed}"
summary_ignore: "Explain the ignore page"
summary_notice: "The infobox may be wrong or out of date"
summary_resolved: "Close my notice"
summary_reopened: "Update my notice"
summary_marks: "Update the marks for articles"
summary_log: "Update the log of corrections"
