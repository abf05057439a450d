"""What every glyph on the field and in the panel means."""

from command.rules.rules import Rules
from command.ui.field.bowshot import EDGE
from command.ui.field.figures import LULL, RAGGED
from command.ui.field.flanks import OPEN
from command.ui.field.labels import LEADERS
from command.ui.field.marks import HEADINGS
from command.ui.field.plans import CONFIRMED, RECKONED
from command.ui.field.raiders import MARKER
from command.ui.field.standards import FLANKED, PENNANTS
from command.ui.field.terrain import LOOKS

Entry = tuple[str, str]  # glyphs, and what they mean. With no glyphs it is a heading

_STEADY, _SHAKEN, _BROKEN = PENNANTS.values()
_PEOPLE = [
    ("@  &  ¶", "a commander, and you are the gold one; a messenger; a lieutenant, close to"),
    ("•  ×", "a few of yours; a few of theirs. Pale men with no cloth are running"),
    (f"%  {MARKER}", "raiders; their warlord"),
    ("n  ▄", "a horse or an elephant with no rider"),
    ("▟▙▜▛█▀▐▌▖▗", "a horse or an elephant at its full size, close to"),
    ("' / - \\ ,", "close to, a man's weapon, on the side that he faces"),
    ("dim, with ?", "where a group was last known to be. It may have moved since"),
]
_FIGHT = [
    (f"1{_STEADY}", "the standard of your group 1, in its own shade. It shows through dust"),
    (
        f"1{_SHAKEN}  1{_BROKEN}  1?",
        "it sways, for its men are shaken; it is down; it is out of sight",
    ),
    ("*  |", "blows; close to, a swinging weapon"),
    (LULL, "a lull: the front ranks have drawn apart to rest"),
    (" ".join(HEADINGS[::2]), "on green, your men are gaining ground that way; on red, giving it"),
    (RAGGED, "men in disorder, whose ranks look ragged"),
    (OPEN, "an open flank: yours in orange, theirs in green"),
    (FLANKED, "a flank that is being struck; close to, a man who is running"),
    ("' / - \\", f"arrows in flight; close to, {' '.join(HEADINGS)}"),
    (". , ; %", "in red, the dead, from a few to a heap"),
    ("░", "dust; dark, it is ground that you have never seen"),
]
_MARKS = [
    ("· in gold", "how far your voice carries. A spreading ring is a shout or a horn"),
    (EDGE, "how far archers can shoot: yours in blue, theirs in red"),
    ("· · ○  ┼  ■", "where a group was sent; where you are aiming; the line that you are laying"),
    ("· → 2  ♪2", "a plan: its path, its second step's end, a wait for horn 2"),
    (
        f"{CONFIRMED}  {RECKONED}",
        "where a plan should have taken them: a step confirmed; only reckoned",
    ),
    ("° ♦  ►♦◄", "an objective; a place that a lesson points to"),
    ("▲ ^ ■ $ *", "in a ring: a village, a camp, baggage, a cache; one that is burnt"),
    (":", "the front, on the map of who holds the ground; at the council, your limits"),
    (" ".join(dict.fromkeys(LEADERS)), "a line from a name to its men"),
]
_PANEL = [
    ("▆ ▒ ·", "each side's men, so far as you know: steady, shaken, and run or fallen"),
    ("■■■··", "the fight that is left in men whom you can see"),
    ("♪  ~  ?", "in earshot; a guess; news that may be out of date"),
    ("√ × …", "an order that is answered or done; lost, refused or unheard; waiting"),
]


def legend(rules: Rules) -> list[Entry]:
    troops = ", ".join(f"{troop.glyph.lower()} {troop.plural}" for troop in rules.troops.values())
    ground = [
        (" ".join(dict.fromkeys(look.glyphs.replace(" ", ""))), look.name)
        for look in LOOKS.values()
    ]
    return [
        ("", "People"),
        ("a  A", f"yours are small, and the enemy's capitals: {troops}"),
        *_PEOPLE,
        ("", "The fight"),
        *_FIGHT,
        ("", "Marks"),
        *_MARKS,
        ("", "The panel"),
        *_PANEL,
        ("", "The ground. Heights are paler, and lit from the northwest"),
        *ground,
        ("| / \\", "in blue, rain"),
    ]
