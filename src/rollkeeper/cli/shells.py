"""Tab completion for the user's shell."""

import click
from click.shell_completion import get_completion_class

from rollkeeper.cli.session import Session
from rollkeeper.engine.scene.answer import Answer


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_obj
def completion(session: Session, shell: str) -> None:
    """Print the script that completes commands and names in your shell.

    Put the example for your shell in its start-up file. For zsh it is as for bash.

    Example: eval "$(rollkeeper completion bash)"
    Example: rollkeeper completion fish | source
    """
    if kind := get_completion_class(shell):
        script = kind(completion, {}, "rollkeeper", "_ROLLKEEPER_COMPLETE").source()
        session.screen.answer(Answer(document=script))
