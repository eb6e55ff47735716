"""Scripts for two campaigns that differ only in secrets. <a|b> is a in one, and b in the other."""

import re

COMMON = """
    note The door is <a lie|true> --secret
    roll 1d6 --blind --faces <1|6>
    table-add "1 Dust{start <Ambush|Feast>}; 2 A {table <Plots|Omens>} sign" --name Road --shared
    table-add "1 Calm; 2 Storm" --name <Plots|Omens>
    table-add "1 Rain <{start Ambush}|>; 2 Fog" --name Skies
    table-set Skies --shared on
    table-set Road --shared off
    table-set Road --shared on
    table-row Skies 2 Fog <{start Feast}|>
    prepared-add "name,like,count; Echo,Deacon,<2|5>" --name <Ambush|Feast>
    set Deacon notes <the murderer|innocent>
    set Hero notes she is <the clone|herself>
    effect Hero <infected|watched> --secret
    effect Rival <marked|blessed> --secret --rounds 1
    effect Brute <possessed|bribed> --secret
    effect Deacon <nervous|calm> --secret
    clock Alarm --of 6
    clock <Doom|Dawn> --of <2|9> --secret
    tick <Doom|Dawn> <2|1>
    table-row Road 1 Dust{start <Ambush|Feast>}{tick <Doom|Dawn>}{tick Alarm}
    note <Guilty|Blameless> --title <Butler|Cook>
    reveal <Butler|Cook> --to Rival
    note He limps. --title Captain --gm-notes <faking|wounded> --to Hero
    say Run <north|south>. --to Rival
    say I see [[1d6]]. --as Rival --to gm --faces <1|6>
    say Boo. --as "Spy <1|2>"
    say It was <Ann|Bob>.
    undo
    set "Spy 4" hidden off
    harm Brute 3
    harm Deacon 2
    heal Brute 1
    round
    harm Brute <1000|2000> --odds
    heal Brute full
    harm Brute,Rival 1
    rest Brute --faces 2...
    undo
    round
    round
"""
SCRIPTS = {
    "solar": """
        character Hero --physique 13 --agility 8 --intellect 14 --willpower 10 --gear pistol
        character Rival --physique 10 --agility 14 --intellect 10 --willpower 10
        opponent Brute --hd <2|7> --vitality <30|55> --damage <1d6|2d8> --notes <a|b>
        opponent Deacon --hd <1|4> --side bystanders
        opponent Spy --hd <1|3> --count 4 --hidden
        opponent Known --hd 3 --vitality <20|21>
        item Brute "<light|heavy> armour"
        set Brute hd <3|6>
        set Brute vitality <29|50>
        vehicle Barge --hull <20|90> --maneuverability <9|12> --targeting <9|12> --hd <1|5>
        attack Hero Known --faces 6,3
        effect Hero hex --kind <negative|positive> --secret
        curse Hero <doom|gloom> --cap <4|5> --secret
        sanity Rival --secret --faces <3|19,2>
        luck Rival --secret --faces <1|6>
        call luck --<success|failure>-ticks <Doom|Dawn>
        luck Hero --faces 1
        withdraw
        call sanity Rival --secret --failure-ticks Alarm
        sanity Rival --faces 19,<1|3>
        test Rival agility --secret --describe <sneaks|bolts> --faces 2
        end Hero hex
        sanity party --secret --faces 3,<4|18,1>
        poison party 1 --secret --damage 0 --faces 5,<4|18>
        undo
        call willpower --secret --difficulty <1|2> --hide-difficulty
        withdraw
        resist Hero Rival agility --secret --faces 15,<3|12>
        contest Hero Rival agility
        test Rival agility --secret --faces <2|11>
        test Hero agility --faces 15
        effect Hero hex --kind <negative|positive> --secret
    """,
    "hits": """
        fighter Hero --dice 2d60 --hp 40 --side heroes
        fighter Rival --dice 2d60 --hp 40 --side heroes
        fighter Brute --dice <2d20|4d90> --hp <30|55> --armor <0|4> --size <0|2> --side raiders
        fighter Deacon --dice <1d5|3d60> --hp <9|44> --side bystanders
        fighter Spy --dice <1d20|2d30> --count 4 --hidden --side raiders
        fighter Known --dice <2|3>d30 --hp <20|21> --side raiders
        weapon Hero sword
        set Brute dice <3d20|5d70>
        harm Brute <25|1> --from ep
        strike Hero Known --faces 25,16,3
        strike Rival Deacon --secret --faces 25,16,<5|50>
        effect Hero hex --sides <5|20> --secret
        effect Rival hex --kind <disabled|wide-open> --secret
        effect Hero cut --bleed <1d1|1d2> --secret
        end Hero cut
    """,
}
ASKED = {
    "solar": (
        "attack Hero Brute --odds",
        "attack Hero Known --odds",
        "attack Hero Known --odds --shots 3",
        "attack Hero opponents --autofire --odds",
        "attack Hero Barge --odds",
        "attack Hero Rival --odds",
        "test Hero agility --vs Deacon --odds",
        "test Hero agility --odds",
        "push Hero --odds",
    ),
    "hits": (
        "strike Hero Brute --odds",
        "strike Hero Known --odds",
        "strike Hero Deacon --odds",
        "strike Hero Rival --odds",
        "bandage Hero --odds",
        "heal Brute --by Hero --odds",
    ),
}
ASKED_IN_ANY_GAME = (
    "show", "show Hero", "show Rival", "show Brute", "show Deacon", "show Spy", "log --limit 500",
    "recap", "notes", "fairness", "tables", "tables Road", "tables Skies", "draw Road --odds",
    "draw Skies --odds", "character-file Hero", "notes faking", "notes Butler",
    "log --search north",
)  # fmt: skip
RUNNING_THE_TABLE = (
    "undo", "redo", "show", "answer", "turn --odds", "round --odds", "turn", "undo", "redo", "turn",
    "round", "encounter", "due", "upkeep --odds", "upkeep", "rest --odds", "rest Brute", "rest",
    "remove fallen", "undo", "tick Doo", "tick Alarm", "clock Doom --remove", "help",
    "log --limit 500",
)  # fmt: skip
"""What a player tries with the house rule no-game-master."""


def script(game, twin):
    """One campaign's lines. The rolls that both may push come last."""
    own = SCRIPTS[game].strip().splitlines()
    cast = next(n for n, line in enumerate(own) if re.match(r"\s*(attack|strike) ", line))
    common = COMMON.replace(" --faces 2...", " --faces 2" if game == "solar" else "")
    lines = "\n".join([*own[:cast], common, *own[cast:]])
    return re.sub(r"<([^<>|]*)\|([^<>|]*)>", rf"\{twin + 1}", lines)


def questions(game):
    return (*ASKED[game], *ASKED_IN_ANY_GAME)


def timeless(text):
    """Without what differs between any two files."""
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:+]+|'file': \d+", "", text)
