"""The assignment screen: the army above, who, what and where below, and the sentence they make."""

import re
from functools import partial

from tcod.console import Console

from command.base.errors import InputError
from command.campaign.army.roster import Roster
from command.campaign.assignment import Assigned, assign, complete
from command.campaign.assignment.effects import changes
from command.orders.names import LONGEST_NAME
from command.ui.campaign.assignment.army_table import count_army, draw_army_table
from command.ui.campaign.assignment.lists import draw_lists, draw_standing
from command.ui.campaign.assignment.menus import lieutenants_menu, rules_menu
from command.ui.campaign.assignment.picker import MODES, NEW_GROUP, RANKS, WHAT, WHERE, WHO, Picker
from command.ui.campaign.page import CampaignHost, CampaignPage
from command.ui.dialogs.page import Keys
from command.ui.dialogs.question import Question
from command.ui.screen import Mouse, Push, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text
from command.ui.toolkit.prompt import Prompt, draw_prompt
from command.ui.toolkit.text import Rect, fill, put, put_in_full, put_wrapped, wrap

_EQUIP = "equip everyone"
_FOOT = 5  # rows for what the picked gear does, the sentence, and what that would do
_EXAMPLE = "Such as: give the horses to the most skilled sword wielders as Riders"
_AMOUNT = re.compile(r"(\d+%?|half|a (third|quarter|tenth)|two thirds|three quarters)?", re.ASCII)
_ROWS = {"up": -1, "down": 1, "wheel up": -1, "wheel down": 1}
_COLUMNS = {"left": -1, "shift+tab": -1, "backspace": -1, "right": 1, "tab": 1}


class AssignmentScreen(CampaignPage):
    step = "Assignment"
    help = """\
e             | equip everyone: the best gear to the most skilled. Your groups stay
enter  m      | on to the map
u             | undo, as far back as the last battle
Who, what and where
letters       | pick that row, and go on to the next list. Arrows and clicks work too. The table \
shows what would change, in green and red; nothing is done until the last Enter
t             | the most skilled of them, the least skilled, or any
+             | these people and some others, who share the gear equally
#             | a number or a share, of the people or of the gear
x             | give all there is, give only what is spare, or take it away
More
k             | keep the last assignment as a standing rule, made again after every battle
r             | see and drop standing rules
l             | see lieutenants, and post them to groups
PgUp PgDn     | scroll the table
:             | type a sentence. Tab completes it, and Up recalls the last
Sentences
              | give the horses to the most skilled sword wielders as Riders
              | divide the heavy armour equally between axe wielders and Riders
              | move the 200 least skilled of Riders to a new group called Guard
              | take the bows from Guard; rename Guard as Porters
              | regroup everyone: new groups, one to each weapon
              | give [weapons CONTAIN WITH reach > 1] to Porters"""

    def __init__(self, flow: CampaignHost) -> None:
        super().__init__(flow)
        self.prompt = Prompt(lambda text: complete(text, self.campaign.roster))
        self.picker = Picker(self.campaign.roster)
        self._counts = self._shown = count_army(self.campaign.roster)
        self._previewed = ""
        self._preview: Assigned | InputError | None = None
        self._last: str | None = None  # the rule that the last assignment would make
        self._naming = False
        self._first = 0
        self._table = Rect(0, 0, 0, 0)

    def draw_body(self, console: Console, area: Rect) -> None:
        sentence = self._sentence()
        self._update_preview(sentence)
        spare = area.height - _FOOT
        wanted = max(len(self._counts.groups) + 1, len(self._shown.groups)) + 3 + (spare > 24)
        self._table = area._replace(height=min(wanted, max(spare - 7, spare * 3 // 5)))
        self._first = draw_army_table(
            console, self._table, self.campaign.roster, self._counts, self._shown, self._first
        )
        longest = max(map(len, self.picker.options)) + 3
        lists = Rect(0, self._table.bottom, area.width, min(longest, spare - self._table.height))
        draw_lists(console, lists, self.picker, not self.prompt.open, self._naming, self.spots)
        foot = Rect(0, lists.bottom, area.width, _FOOT)
        fill(console, foot, theme.PANEL)
        about = "" if self.prompt.open else self.picker.picked(WHAT).about
        put(console, 1, foot.y, about, theme.SKY, right=foot.right)
        self._draw_sentence(
            console, foot._replace(y=foot.y + bool(about), height=_FOOT - bool(about)), sentence
        )
        rest = Rect(1, foot.bottom + 1, area.width - 2, area.bottom - foot.bottom - 1)
        draw_standing(console, rest, self.campaign.standing)

    def _draw_sentence(self, console: Console, area: Rect, sentence: str) -> None:
        text, y = area.inset(1, 0), area.y + 1
        if self.prompt.open:
            draw_prompt(console, area, self.prompt)
            put(console, text.x + 2, y, "  ".join(self.prompt.suggestions), theme.SKY)
            y += 1
        elif sentence:
            put(console, text.x, area.y, ">", theme.GOLD)
            for y, line in enumerate(wrap(sentence, text.width - 2)[:2], area.y + 1):  # noqa: B020
                put(console, text.x + 2, y - 1, line, theme.WHITE)
        words = Rect(text.x + 2, y, text.width - 2, area.bottom - y)
        if self.note:
            put_in_full(console, words, *self.note)
        else:
            put_wrapped(console, words, y, *self._message())

    def _message(self) -> tuple[str, theme.Colour]:
        if isinstance(self._preview, Assigned):
            effects = changes(self.campaign.roster, self._preview.roster)
            return " ".join([*self._preview.lines, *effects]), theme.GOOD
        if self._preview is not None:
            return error_text(self._preview), theme.DIM if self.prompt.open else theme.WARN
        if self.prompt.open:
            return _EXAMPLE, theme.DIM
        if self.picker.column == WHO and not self.picker.also:
            return "Press e to equip everyone, or pick who, what and where above.", theme.TEXT
        return "Pick some gear for them, or a group for them to join, or both.", theme.TEXT

    def _sentence(self) -> str:
        return self.prompt.text.strip() if self.prompt.open else self.picker.sentence()

    def _update_preview(self, sentence: str) -> None:
        if sentence == self._previewed:
            return
        self._previewed, self._preview, self._shown = sentence, None, self._counts
        try:
            if sentence:
                self._preview = assign(self.campaign.roster, sentence)
                self._shown = count_army(self._preview.roster)
        except InputError as error:
            self._preview = error

    def keys(self) -> Keys:
        if self.prompt.open:
            return [("enter", "do it"), ("tab", "complete"), ("up", "earlier"), ("esc", "cancel")]
        if self._naming:
            return [("enter", "do it, with a name or without"), ("esc", "back")]
        if self.picker.sentence():
            enter = [("enter", "do it" if self.picker.column == WHERE else "next")]
            return [*enter, (":", "reword"), ("esc", "start again"), ("?", "help")]
        return [
            ("e", "equip everyone"),
            ("enter", "map"),
            *[("u", "undo")] * bool(self.flow.undo),
            *[("k", "keep")] * bool(self._last),
            ("l", "lieutenants"),
            (":", "type"),
            ("r", f"rules ({len(self.campaign.standing)})" if self.campaign.standing else "rules"),
            ("esc", "menu"),
            ("?", "help"),
        ]

    def point(self, mouse: Mouse) -> str | None:
        key = super().point(mouse)
        if key in _ROWS and self._table.holds(mouse.cell):
            return "pageup" if key == "wheel up" else "pagedown"
        if key is None or not key.startswith("list "):
            return key
        _, column, pressed = key.split()
        self.picker.column, self.prompt.open, self._naming = int(column), False, False
        if not pressed.isdigit():
            return pressed
        if mouse.button == "right" and self.picker.column == WHO:
            self.picker.add_another()
        self._pick(int(pressed))
        return None

    @property
    def typing(self) -> bool:
        return self.prompt.open or self._naming

    def press(self, key: str) -> Transition | bool:
        if key in ("pageup", "pagedown"):
            self._first += 3 if key == "pagedown" else -3
        elif self.prompt.open:
            self.prompt.handle(key, lambda text: self._do(text.strip()))
        elif self._naming:
            self._name(key)
        elif key == "enter" and self.picker == Picker(self.picker.roster):
            return self.flow.go("map")
        else:
            return self._steer(key) or self._command(key)
        return True

    def _name(self, key: str) -> None:
        picker = self.picker
        if key == "enter":
            self._do(picker.sentence())
        elif key in ("esc", "up", "down"):
            self._naming, picker.name = False, ""
            picker.step(_ROWS.get(key, -1))
        elif key == "backspace":
            picker.name = picker.name[:-1]
        elif (len(key) == 1 or key == "space") and key != '"' and len(picker.name) < LONGEST_NAME:
            picker.name += " " if key == "space" else key

    def _steer(self, key: str) -> bool:
        picker = self.picker
        if key in _ROWS:
            picker.step(_ROWS[key])
        elif key in _COLUMNS:
            picker.column = min(max(picker.column + _COLUMNS[key], WHO), WHERE)
        elif (row := picker.row_for(key)) is not None:
            self._pick(row)
        elif key == "enter" and picker.column != WHERE:
            picker.column += 1
        elif key == "enter" and picker.picked(WHERE).words == NEW_GROUP:
            self._naming = True
        elif key == "enter" and picker.sentence():
            self._do(picker.sentence())
        elif key == "t":
            picker.rank = (picker.rank + 1) % len(RANKS)
        elif key == "x":
            picker.mode = (picker.mode + 1) % len(MODES)
        elif key == "+":
            picker.add_another()
        elif key == "esc" and picker != (blank := Picker(picker.roster)):
            self.picker = blank
        else:
            return False
        return True

    def _pick(self, row: int) -> None:
        picker = self.picker
        picker.rows[picker.column] = row
        self._naming = picker.column == WHERE and picker.picked(WHERE).words == NEW_GROUP
        picker.column = min(picker.column + 1, WHERE)

    def _command(self, key: str) -> Transition | bool:
        campaign = self.campaign
        match key:
            case "e":
                self._do(_EQUIP)
            case "u":
                self._undo()
            case "k":
                self._keep()
            case ":":
                self.prompt.begin(self.picker.sentence())
            case "#":
                column = min(self.picker.column, WHAT)
                what = "much gear" if column else "many people"
                words = f"How {what}? Such as 200, 25% or half. Blank is all."
                return Push(Question("How many", words, partial(self._amount, column), self, 14))
            case "l":
                return Push(lieutenants_menu(campaign, self._change, self))
            case "r":
                return Push(rules_menu(campaign, self._change, self))
            case "m":
                return self.flow.go("map")
            case _:
                return False
        return True

    def _amount(self, column: int, text: str) -> None:
        if not _AMOUNT.fullmatch(amount := text.casefold().replace(",", "")):
            raise InputError(f"'{text}' is not an amount", remedy="Give a number, 25% or half.")
        self.picker.amounts[column] = amount

    def _do(self, sentence: str) -> None:
        done = assign(self.campaign.roster, sentence)
        lines = " ".join([*done.lines, *changes(self.campaign.roster, done.roster)])
        self._change(done.roster, self.campaign.standing)
        self._last = done.rule
        self.note = f"Done. Press k to do it after every battle. {lines}", theme.GOLD

    def _keep(self) -> None:
        if self._last is None:
            raise InputError("there is nothing to keep", remedy="Make an assignment first.")
        rule, standing = self._last, self.campaign.standing
        self._change(self.campaign.roster, (*(each for each in standing if each != rule), rule))
        self.note = f'After every battle: "{rule}".', theme.GOLD

    def _undo(self) -> None:
        if not self.flow.undo:
            raise InputError("there is nothing to undo")
        self._show(*self.flow.undo.pop())
        self.note = "Undone.", theme.GOLD

    def _change(self, roster: Roster, standing: tuple[str, ...]) -> None:
        self.flow.undo.append((self.campaign.roster, self.campaign.standing))
        self._show(roster, standing)

    def _show(self, roster: Roster, standing: tuple[str, ...]) -> None:
        self.campaign.roster, self.campaign.standing = roster, standing
        self.picker, self._naming, self._last = Picker(roster), False, None
        self._counts = self._shown = count_army(roster)
        self._previewed, self._preview = "", None
