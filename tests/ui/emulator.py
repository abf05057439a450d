"""Just enough of a terminal to read back what the game wrote."""

import re

_TOKEN = re.compile(r"\x1b\[(\??)([\d;]*)([A-Za-z])|([^\x1b])")


class Emulator:
    def __init__(self, columns, rows):
        self.columns, self.rows = columns, rows
        self.cells, self.modes = {}, {}
        self.x = self.y = 0
        self._unread = ""

    def feed(self, text):
        text, position = self._unread + text, 0
        while token := _TOKEN.match(text, position):
            position = token.end()
            private, numbers, verb, char = token.groups()
            if char:
                self.cells[self.x, self.y] = char
                self.x += 1
            elif private:
                self.modes[int(numbers)] = verb == "h"
            elif verb == "H":
                self.y, self.x = (int(number) - 1 for number in (numbers or "1;1").split(";"))
            elif verb == "J":
                self.cells.clear()
        self._unread = text[position:]

    @property
    def text(self):
        return "\n".join(
            "".join(self.cells.get((x, y), " ") for x in range(self.columns))
            for y in range(self.rows)
        )
