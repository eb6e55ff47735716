"""The help verb, and the help pages that the front ends share."""

from typing import NamedTuple

from rollkeeper.engine.actions.action import Action
from rollkeeper.engine.actions.catalog import action_for, grouped
from rollkeeper.engine.actions.fields import field_help, metavar, named
from rollkeeper.engine.actions.permission import offered
from rollkeeper.engine.scene.answer import Answer, Grid
from rollkeeper.engine.scene.scene import Scene


class Page(NamedTuple):
    """The help for one command."""

    usage: str
    text: str
    rows: tuple[tuple[str, str], ...]
    examples: tuple[str, ...]

    @classmethod
    def of(cls, kind: type[Action]) -> "Page":
        words, rows = [kind.verb], []
        for key, field in kind.fields.items():
            if field.positional:
                words.append(metavar(key, field))
            value = "" if field.kind == "flag" else f" {metavar(key, field)}"
            rows.append((key.upper() if field.positional else f"--{key}{value}", field_help(field)))
        if any(not field.positional for field in kind.fields.values()):
            words.append("[OPTIONS]")
        return cls(" ".join(words), kind.help(), tuple(rows), kind.examples)

    def paragraphs(self) -> list[str]:
        return [" ".join(each.split()) for each in self.text.split("\n\n") if each.strip()]

    def answer(self) -> Answer:
        examples = Grid("Examples", (), tuple((example,) for example in self.examples))
        return Answer(
            (f"Usage: {self.usage}", *self.paragraphs()),
            {"usage": self.usage, "options": dict(self.rows), "examples": list(self.examples)},
            (Grid("", (), self.rows), examples) if self.rows else (examples,),
        )


class Help(Action):
    """List the commands, or explain one."""

    verb, group, who, writes, standalone = "help", "Campaign", "anyone", False, True
    examples = ("help", "help test")

    command: str | None = named("The command.", "verb", positional=True, rest=True, default=None)

    def run(self, scene: Scene) -> None:
        if self.command:
            scene.tell(Page.of(action_for(self.command, scene.game)).answer())
            return
        kinds = offered(scene.game, scene.seat)
        scene.say("Type help and a command for its options and examples.")
        scene.report(
            commands={kind.verb: kind.summary() for kind in sorted(kinds, key=lambda k: k.verb)}
        )
        for title, group in grouped(kinds, scene.game).items():
            scene.show(Grid(title, (), tuple((kind.verb, kind.summary()) for kind in group)))
