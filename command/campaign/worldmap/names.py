"""Names for places, which suit the ground that they stand on."""

import numpy as np

_STEMS = (  # noqa: SIM905
    "Alder Ash Barley Birch Black Bracken Bram Briar Cold Crow Dun Elder Elm Fallow Fern Flint "
    "Gorse Grey Harrow Hart Haw Hazel Heron Holly Kestrel Lark Long Marl Mill Nether Oak Otter "
    "Raven Red Rook Rush Rye Sallow Sedge Slate Stan Stone Tarn Thorn Wether White Withy Wren Yew"
).split()
_ENDINGS = {
    "river": ("ford", "bridge", "wade", "bourne", " Ferry", " Weir"),
    "hills": ("down", " Hill", " Ridge", " Tor", " Edge"),
    "pass": (" Gap", " Scar", " Pass", " Fell"),
    "forest": ("wood", "holt", "hurst", "shaw", " Chase"),
    "fields": ("field", "ley", "stead", "ton", "wick", "ham", " Cross", " Heath"),
    "fort": (" Keep", " Tower"),
    "castle": ("gard", "hold", "mont"),
}


def place_names(kinds: list[str], random: np.random.Generator) -> list[str]:
    """One for each kind of ground or stronghold, no two with the same stem."""
    stems = random.permutation(_STEMS).tolist()
    endings = (_ENDINGS[kind][random.integers(len(_ENDINGS[kind]))] for kind in kinds)
    return [
        stem + ending.removeprefix(stem[-1]) for stem, ending in zip(stems, endings, strict=False)
    ]
