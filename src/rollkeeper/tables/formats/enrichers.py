"""The markup that Foundry's game systems turn into buttons, as plain words."""

import re

from rollkeeper.tables.marks import ROLL_COMMAND, marks_in

ENRICHER = re.compile(
    rf"(?:\[\[(?:/(?!{ROLL_COMMAND})|(?=lookup ))"
    r"(?P<command>[a-zA-Z]{1,30}+)(?P<options>(?:[^\[\]]|\[[^\[\]]{0,40}\]){0,300}+)\]\]"
    r"|(?:&(?:amp;)?(?=[Rr]eference\[)|@(?=(?:Check|Damage|Template)\[))(?P<kind>\w+)"
    r"\[(?P<inside>(?:[^\[\]]|\[[^\[\]]{0,40}\]){1,300}+)\])"
    r"(?:\{(?P<label>[^{}]{0,300}+)\})?"
)
_OPTION = re.compile(r"""(?:(\w+)[=:])?(?:"([^"]*)"|([^\s|]+))""")
_TYPED_DAMAGE = re.compile(r",?([^\[\]]+)(?:\[([^\[\]]*)\])?")
_SHORT = {
    "str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence",
    "wis": "Wisdom", "cha": "Charisma", "acr": "Acrobatics", "ani": "Animal Handling",
    "arc": "Arcana", "ath": "Athletics", "dec": "Deception", "his": "History", "ins": "Insight",
    "itm": "Intimidation", "inv": "Investigation", "med": "Medicine", "nat": "Nature",
    "prc": "Perception", "prf": "Performance", "per": "Persuasion", "rel": "Religion",
    "slt": "Sleight of Hand", "ste": "Stealth", "sur": "Survival",
}  # fmt: skip
_TESTS = {"save": "saving throw", "concentration": "concentration saving throw"} | dict.fromkeys(
    ("check", "skill", "tool"), "check"
)
_SAVES = ("fortitude", "reflex", "will")
_DISPLAY = frozenset({
    "format", "average", "extended", "long", "short", "apply", "traits", "options", "basic",
    "name", "showdc",
})  # fmt: skip


def _values(options: str) -> list[tuple[str, str]]:
    """Each with its key, if it has one. Those that only say how to show the rest are left out."""
    found = ((key.lower(), quoted or bare) for key, quoted, bare in _OPTION.findall(options))
    return [(key, value) for key, value in found if (key or value) not in _DISPLAY]


def _test(command: str, options: str) -> str:
    values = _values(options)
    dc = [f"DC {value}" for key, value in values if key == "dc" or value.isdecimal()]
    names = [value for key, value in values if key != "dc" and not value.isdecimal()]
    kind = _TESTS["save" if any(name in _SAVES for name in names) else command]
    spelt = [
        " or ".join(_SHORT.get(each, each.capitalize()) for each in name.split("/"))
        for name in names
    ]
    return " ".join([*dc, *spelt, kind])


def _rolled(formula: str, kinds: list[str]) -> str:
    amount = formula if formula.isdecimal() or not formula else f"[[{formula}]]"
    return " ".join([amount, *kinds]).strip()


def _damage(options: str) -> str:
    values = [value for _, value in _values(options)]
    kinds = [value for value in values if value.replace("/", "").isalpha()]
    return _rolled(" ".join(value for value in values if value not in kinds), kinds)


def plain_words(match: re.Match[str]) -> tuple[str, bool]:
    """The words for a match of ENRICHER, and whether its kind is one that we know."""
    command = (match["command"] or match["kind"]).lower()
    options, label = (match["options"] or match["inside"] or "").strip(), match["label"]
    if command in ("damage", "heal", "healing"):
        if match["kind"]:
            parts = _TYPED_DAMAGE.findall(options.partition("|")[0])
            words = " and ".join(_rolled(dice, kinds.split(",")) for dice, kinds in parts)
        else:
            words = " and ".join(map(_damage, options.split(" & ")))
        # A label that has the dice in it is rolled as it stands.
        if label and words and not any(marks_in(label)):
            return f"{label} ({words})", True
        return label or words or command, bool(label or words)
    if label:
        return label, True
    if command in _TESTS:
        return _test(command, options), True
    values = [value for _, value in _values(options)]
    size = next(filter(str.isdecimal, values), "")
    if command == "template" and size and len(values) > 1:
        return f"{size}-foot {next((value for value in values if value != size), 'area')}", True
    return " ".join(values) or command, command in ("reference", "item", "award", "attack")
