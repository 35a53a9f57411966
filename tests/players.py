"""A made-up wiki of careful players, and some whose editors forget something."""

from dumpkit import box, dump, page, revision


def player(number, *later):
    """`later` holds day, matches and goals."""
    edits = [(40 * step, 10 * step + number, step + 1) for step in range(5)] + list(later)
    texts = (
        revision(100 * number + n, box("Infobox player", matches=m, goals=g), day)
        for n, (day, m, g) in enumerate(edits)
    )
    return page(number, f"Player {number}", texts)


def wiki(*later, forgetful=1, end=400):
    odd = [
        player(number, *((day, matches + number, goals) for day, matches, goals in later))
        for number in range(1, forgetful + 1)
    ]
    return dump(*odd, *map(player, range(10, 40)), page(99, "Clock", [revision(9900 + end, "Now.", end)]))


FORGOT = 200, 40, 6  # goals rose, and matches did not
