"""Every key, and how to read the field."""

from command.rules.rules import Rules
from command.ui.dialogs.text_box import TextBox, key_table
from command.ui.field.legend import legend
from command.ui.keymap import Keymap
from command.ui.screen import Screen

PLANNING_HELP = """\
click, Enter  | march there. A click on an enemy attacks him. Enter again finishes
[g]           | march to a landmark: a flank, their rear, a wood, the high ground
[f5]  [f6]  [f7] | wait for horn 1, 2 or 3
.             | wait for a horn, for a time, or until something happens
[c]  [d]  [o] | charge; defend; every other step. Each has its key in battle
[#]  [!]      | a standing reaction: when something happens; on a horn
[m]  [,]      | move the nearest waypoint, or drag one; go on to the next reaction
Backspace  [x] | undo, or take off the last step, as a right click does; clear"""
_HELP = f"""\
Giving an order: who, what, where
1-9  Tab  0   | pick a group; the next one; the whole army. 1 [,] 2 picks both
[a]  [c]  [w] | advance, charge, withdraw. Then Enter for straight on, \
n e s w or the number pad for a direction, or aim and Enter
[d]  [r]  [t] | defend this ground; rally; turn to face
[e]  [f]      | engage an enemy; form line, column, wedge, loose or box
[(]  [)]      | give ground; wheel left or right
[%]  [*]      | relieve another group; skirmish
[u]  [/]  [&] | run; split, or send half to another group; merge
[y]  [!]      | use your own judgement; what to do on hearing a horn
[^]  [#]      | follow or support a group; what to do when something happens
[f5]  [f6]  [f7] | sound horn 1, 2 or 3. The panel says what each sets off
[o]           | every order, with fire, report and advancing in line
[v]           | by shout, horn or rider. A capital ([A], [C]…) sends a rider
[m]           | move yourself; then [^] rides with a group
[:]           | type it, as in "left: form box by messenger". Tab completes
Plans
[;]  [delete] | draw a plan for the picked groups; cancel theirs. A plan is too long \
to be passed on, so it goes by your own voice or else by rider
{PLANNING_HELP}
Mouse
click, click  | a group, then a place to go to or an enemy to attack
click, drag   | a group, then its new line, from the left end to the right
right click   | with no group picked, ride there. On a name, add that group
drag  wheel   | with no group picked, pan; zoom
Time
[space]  [<]  [>] | pause; slower; faster
[n]           | run on until something happens
Seeing
arrows  [h][j][k][l] | pan, or move the cursor. Shift goes further
[+]  [-]  [z] | closer; wider; in turn close, the whole field, and back to the action
[@]  [g]  [p] | follow yourself; go to the picked group, or the warlord
[x]  [b]  [i] | look at a cell; read the log; who holds the ground, or a drill's overlays
[f8]          | hand the battle to a general, or take it back
[s]  [q]      | save; menu, where you can concede, or change any of these keys
Being heard
              | Men repeat a shout, so it spreads, but the din of a fight \
drowns it. A horn carries far, knows only advance, charge, hold, \
withdraw and give ground, and the enemy hears it too. A rider can say \
anything, but takes time and can be killed.
"""


def help_screen(under: Screen, keymap: Keymap, rules: Rules) -> TextBox:
    rows = (f"{glyphs} | {words}" if glyphs else words for glyphs, words in legend(rules))
    return key_table(
        "Help, and then the legend", keymap.spell(_HELP, "{}") + "\n".join(rows), under
    )
