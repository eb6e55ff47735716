"""From format 1, whose entries hold only sentences. Its wording is fixed, so we can match it."""

import re

from rollkeeper import patterns
from rollkeeper.model.codec import Json

SQL = (
    # A release that had the file open before its upgrade would never see the new version.
    """CREATE TRIGGER entries_say_their_format BEFORE INSERT ON entries
    WHEN NEW.body NOT LIKE '{"format":%'
    BEGIN SELECT RAISE(ABORT, 'the file was upgraded'); END""",
)

_TONES = (
    dict.fromkeys(("critical", "success", "lucky", "holds", "hit"), "good")
    | dict.fromkeys(("hindered", "worn", "dodged", "refused", "tie"), "mixed")
    | dict.fromkeys(("failure", "fumble", "unlucky", "depleted", "miss"), "bad")
)
_KINDS = patterns.late(
    r"""(?P<stakes> At\ stake:\ .* )
    | (?P<ruling> Overruled\ by\ the\ (Overlord|game\ master):\ .* )
    | (?P<heading> Round\ \d+\ begins\. | Adventure\ \d+\ begins.* | It\ is\ .*'s\ turn\.
        | The\ encounter\ is\ over\. )
    | (?P<prompt> Due\ for\ a\ Durability\ Roll:.*
        | (?!.*\ pushes\ the\ roll:\ |Yes,\ but:\ |Dire\ consequences:\ |Avoided:\ ).*\ may\ push
            (,\ or\ the\ Overlord\ may\ allow\ it\ at\ a\ cost)?\.
        | The\ Overlord\ may\ (allow\ it\ at\ a\ cost|grant\ a\ further\ benefit)\.
        | The\ Overlord\ says\ how\ things\ get\ worse\. | No\ face\ succeeds\ [^:]*
        | "[\w -]+"\ is\ .* | .*\ [Aa]nswer\ .*;\ the\ default\ is\ .* )""",
    re.VERBOSE,
)
_ROLLERS = {
    **dict.fromkeys(("test", "sanity", "luck", "push", "heal", "bandage"), "name"),
    **dict.fromkeys(("attack", "strike"), "attacker"),
    "cast": "caster",
    "durability": "owner",
}


_OPEN_FIELDS = (
    "level", "hd", "side", "vitality", "max-vitality", "hp", "max-hp", "dice", "armor", "size",
    "temporary",
)  # fmt: skip
_OF_A_SHEET = patterns.late(
    r"""(.*\ joins\ at\ Level\ \d+):\ Physique\ .*
    | (.*\ HD,\ Vitality\ \d+),\ damage\ .*
    | (.*\ HP(?:\ and\ \d+\ temporary\ damage)?),\ \d+\ EP\.
    | (.*\ (?:loses|regains)\ \d+\ .*),\ and\ has\ \d+\ of\ \d+\.
    | (.*\ invokes\ their\ Complication).*:\ Luck\ rises\ to\ \d+\.
    | Due\ for\ a\ Durability\ Roll:.* | A\ curse\ holds\ .*'s\ Luck\ at\ \d+\.
    | .*'s\ Luck\ is\ \d+\ again\.""",
    re.VERBOSE,
)
_OPEN = patterns.late(r"(Undone: |Redone: )?(The party('s| has) |Over for )")


def _open_part(saved: Json, text: str) -> str | None:
    """What other players may read of a line that tells of a sheet. None for any other line."""
    verb = saved["result"]["verb"] if saved["verb"] in ("undo", "redo") else saved["verb"]
    kinds = {change["kind"] for change in saved["changes"]}
    of_item = "item" in saved["arguments"] or (
        "item" in kinds and kinds.isdisjoint(("opponent", "fighter")) and "'s " in text
    )
    if verb == "note" or _OPEN.match(text):
        return None
    if verb in ("item", "weapon", "spell", "use", "repair"):
        return ""
    if verb in ("set", "rename", "remove") and of_item:
        return ""
    if verb == "set":
        field = re.search(r": ([a-z-]+) is now ", text)
        return "" if field and field[1] not in _OPEN_FIELDS else None
    if match := _OF_A_SHEET.fullmatch(text):
        return f"{match[match.lastindex]}." if match.lastindex else ""
    return None


def _owner(saved: Json) -> list[int]:
    """Whose sheet the entry changed. If that is unclear, nobody: only the game master reads it."""
    changes = saved["changes"]
    owners = {c["id"] for c in changes if c["kind"] in ("character", "fighter")} or {
        (c["after"] or c["before"]).get("owner") for c in changes if c["kind"] == "item"
    }
    # A strike changes its target too, and the energy spent is not theirs.
    return [*owners] if len(owners) == 1 and None not in owners else []


def _keep_to_sheets(saved: Json, lines: list[Json]) -> None:
    """Make lines about a sheet private. Format 1 showed them to every player."""
    private = False
    for line in lines:
        told = line["text"] if line["public"] is None else line["public"]
        if not told or (part := _open_part(saved, told)) is None:
            continue
        if line["public"] is None:
            line["audience"], private = _owner(saved), True
        line["public"] = part
    keys = ("value", "sanity", "luck", "durability", "due") if private else ()
    saved["private_keys"] = {key: _owner(saved) for key in keys if key in saved["result"]}


def _renamed(fields: Json) -> Json:
    return {"attack" if key == "swing" else key: value for key, value in fields.items()}


def fields(kind: str, saved: Json) -> Json:
    if kind == "character" and saved.get("attempt"):
        return {**saved, "attempt": _renamed(saved["attempt"])}
    return _renamed(saved) if kind == "question" else saved


def _typed(saved: Json, text: str) -> Json:
    verb, result = saved["verb"], saved["result"]
    if "reading" in result and not text.startswith("Overruled by "):
        total = f" = {result['total']}"
        dice, _, purpose = text.partition(f"{total} (")
        data = {"dice": dice + total, "purpose": purpose.removesuffix(")")} if purpose else {}
        return {"kind": "roll", "data": data}
    if verb == "set":
        revealed = result.get("field") == "hidden" and not result["value"]
        return {"kind": "reveal" if revealed else "plain"}
    match = None if verb in ("note", "undo", "redo") else _KINDS.fullmatch(text)
    return {"kind": match.lastgroup if match else "plain"}


def _roller(saved: Json, place: int) -> str:
    key = _ROLLERS.get(saved["verb"], "")
    if saved["verb"] == "resist" and len(saved["throws"]) == 2:
        key = ("first", "second")[place]
    elif key and saved["throws"][place]["purpose"] == "the dodge":
        # After a critical miss it is someone else who dodges.
        key = "" if saved["result"].get("outcome") == "fumble" else "target"
    name: str = saved["arguments"].get(key, "")
    return name


def entry(saved: Json) -> Json:
    cover, result = saved.pop("cover"), saved["result"]
    # Format 1 does not pair public lines with secret ones, so each becomes its own line.
    lines = [
        *(
            {"text": text, "public": None if cover is None else "", **_typed(saved, text)}
            for text in saved["lines"]
        ),
        *({"text": "", "public": text, **_typed(saved, text)} for text in cover or ()),
    ]
    if saved["verb"] in ("attack", "strike") or (saved["verb"] == "cast" and "dodge" in result):
        lines[0]["kind"] = "attack"
    _keep_to_sheets(saved, lines)
    for place, throw in enumerate(saved["throws"]):
        throw["roller"] = _roller(saved, place)
    saved["public_result"], saved["audience"] = saved.pop("cover_result"), saved.pop("circle")
    tone = _TONES.get(result.get("outcome"), "plain")
    return saved | {"lines": lines, "secret": cover is not None, "tone": tone}
