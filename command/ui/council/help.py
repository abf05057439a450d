"""The council's keys."""

from command.ui.keymap import Keymap
from command.ui.play.help import PLANNING_HELP

_ARRANGING = """\
The council
Enter         | begin the battle. It starts paused, and every group knows its plan
r             | lay out a ready-made plan for the whole army, which you can then change
1-9  Tab  0   | pick a group, or click it; the next one; yourself
p             | draw its plan; or just click where it is to march
:             | type an order, as in "bows: when enemy within 40 m then withdraw"
Backspace  R  | undo; start afresh
i  +  -       | read the situation; closer; wider
Deploying
arrows, drag  | move it within the blue line. Shift goes five times as far
t  T          | turn it right or left; or right-click where it should face
f  w  d       | line, column, wedge, loose or box; wider; deeper
s             | swap it with the group that you pick next
b  x          | how its lieutenant is to behave; forget that and its plan
Drawing a plan
"""


def council_help(keymap: Keymap) -> str:
    return _ARRANGING + keymap.spell(PLANNING_HELP, "{}")
