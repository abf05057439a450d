"""The replay's keys, and how to read its timeline."""

REPLAY_HELP = """\
Time
[space] [<] [>]   | pause; slower; faster
← →  [,] .        | back or on ten seconds; one second. PgUp, PgDn: a minute
↑ ↓  p [n]        | the last or the next key event; or order, while tracing
0-9  Home  End    | jump. Or click or drag on the timeline
Whose eyes
[v] Tab  [V]      | your belief, the enemy's, the truth. The right pane's
[s]  [b]          | one view, or two side by side; that commander's log
[+] [-] [z]       | closer; wider; all of the action. Or the wheel
Shift+arrows      | pan. Or drag the field, or [H] [J] [K] [L]
Asking why
[o]               | trace an order: who heard it when, and where it died. Tab scrolls
[i]  [I]          | clusters, noise, an idea, morale, control; another idea
[r]               | the after-battle report
[c]               | take command from here, and play on
The timeline
× ▼ ▲             | a group meets the enemy; breaks; rallies
† ? ↗             | a commander falls; an order goes astray; first arrows
# ◆ ■             | a breach; a side arrives; the end
"""
