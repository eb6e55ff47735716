"""Having an action carried out, and answering whoever asked."""

import asyncio
from dataclasses import replace

from rollkeeper.bot import layout, pictures, slash
from rollkeeper.bot.binding import CHANNEL
from rollkeeper.bot.buttons import FOR_AN_OFFER, Press, fingerprint, tickable
from rollkeeper.bot.interaction import Interaction
from rollkeeper.bot.mirror import DONE_ALREADY, Mirror
from rollkeeper.bot.news import REQUEST, News
from rollkeeper.bot.post import Button, Post
from rollkeeper.engine.actions.action import Action, TakesFaces
from rollkeeper.engine.scene.answer import Answer, Grid, for_reading
from rollkeeper.errors import IllegalError, NoCampaignError
from rollkeeper.model.game_info import GameInfo
from rollkeeper.model.names import fold
from rollkeeper.play.notes import Notes
from rollkeeper.play.roster.adding import AddCombatant
from rollkeeper.play.talk import Say
from rollkeeper.referee.offers import bare_offers
from rollkeeper.seats.visibility import GAME_MASTER, ONLOOKER, Seat
from rollkeeper.storage.store import Store

_OWN_COMMANDS = (
    "In Discord there are also /campaign, /claim, /seats, /mentions, and /line for a command as it "
    "is typed in the terminal."
)


def _with_slashes(listing: Answer, game: GameInfo) -> Answer:
    """The list of commands, as they are typed here."""
    blocks = tuple(
        replace(block, rows=tuple((slash.typed_as(row[0], game), *row[1:]) for row in block.rows))
        if isinstance(block, Grid)
        else block
        for block in listing.blocks
    )
    return replace(listing, lines=(*listing.lines, _OWN_COMMANDS), blocks=blocks)


def _post(action: Action, answer: Answer, store: Store | None, seat: Seat) -> Post:
    """With a sheet's portrait, or with the picture of the one card that was looked for."""
    post = layout.of_answer(answer, f"{action.verb}.{action.given.get('format', 'txt')}")
    key, name = answer.result.get("portrait"), answer.result.get("name", "")
    if isinstance(action, Notes):
        found = answer.result["notes"]
        # Other cards may well mention this one's title.
        titled = [n for n in found if action.search and fold(n["title"]) == fold(action.search)]
        if note := found[0] if len(found) == 1 else next(iter(titled), None):
            key, name = note["picture"], note["title"]
        if len(found) == 1 and name:
            post = layout.of_card(found[0])
    return replace(post, picture=pictures.shown(store, seat, key, name)) if store and key else post


async def act(
    context: Interaction,
    action: Action,
    *,
    share: bool = False,
    offer: str | None = None,
    asked: int = 0,
) -> None:
    """`asked` is the interaction that began it, where a form came between."""
    if context.mirror and action.saves:
        request = f"{REQUEST}{asked or context.exchange.interaction.id}"
        with context.mirror.answering(f"{context.seat.id}:{request}"):
            await _save(context, context.mirror, action, request, offer)
        return
    if action.secrecy == "blind" and action.saves:
        raise NoCampaignError("A blind roll needs a game master, and so a campaign")
    store = context.bound.store if context.bound else None
    seat = ONLOOKER if share and store else context.seat
    answer = await context.runner.perform(for_reading, store, action, seat)
    if action.verb == "help" and not action.given:
        answer = _with_slashes(answer, context.game)
    post = await asyncio.to_thread(_post, action, answer, store, seat)
    if not context.exchange.is_command:
        post = replace(post, footer=" · ".join(filter(None, [context.exchange.name, post.footer])))
        await drop_spent(context)
    await context.exchange.send(post, public=share or (action.saves and action.secrecy == "open"))


async def drop_spent(context: Interaction) -> None:
    """Take off the pressed message whatever can no longer be pressed."""
    if context.exchange.interaction.message is None:
        return
    state = await asyncio.to_thread(context.state)
    # A player has a few offers that the game master has not.
    seats = (GAME_MASTER, context.seat)
    standing = {fingerprint(offer) for seat in seats for offer in bare_offers(state, seat)}
    clocks = tickable(state, ONLOOKER if context.exchange.in_the_open else context.seat)

    def spent(button: Button) -> bool:
        press = Press.read(button.id)
        if press.does in FOR_AN_OFFER:
            return press.subject not in standing
        if press.does == "tick":
            return press.subject not in clocks
        pressed = button.id == context.exchange.data.get("custom_id")
        return press.does in ("faces", "rest") or (press.does == "undo" and pressed)

    await context.exchange.drop_buttons(spent)


def _all_told(action: Action, news: News) -> bool:
    """Whether an entry gives away all that its command's options would.

    Anyone who sees the answer to a command can open its options. So only open talk, or an open
    roll that names all it was given, answers its command. Any other entry is posted apart.
    """
    words = [
        str(word)
        for key, value in action.given.items()
        if action.fields[key].kind in ("name", "text") and key != "faces"
        for word in (value if action.fields[key].many else [value])
    ]
    told = fold(news.open_text())
    # Open talk has all of its words, though /me and dice have been turned into others.
    named = isinstance(action, Say) or all(fold(word) in told for word in words)
    return isinstance(action, TakesFaces) and bool(told) and named


async def _save(
    context: Interaction, mirror: Mirror, action: Action, request: str, offer: str | None
) -> None:
    exchange, campaign, seat = context.exchange, mirror.campaign, context.seat
    store = campaign.store

    if await asyncio.to_thread(store.requested, f"{seat.id}:{request}"):
        raise IllegalError(DONE_ALREADY)
    if isinstance(action, AddCombatant) and not seat.gm:
        # A player plays whom they make, and needs a seat for that.
        await asyncio.to_thread(campaign.sit, exchange.user, exchange.name)
        seat = await asyncio.to_thread(campaign.seat, exchange.user, exchange.name)
    answer = await context.runner.perform(
        for_reading, store, action, seat, request=request, offer=offer
    )
    number = answer.result["entry"]
    news = await asyncio.to_thread(lambda: News(campaign, [store.entry(number)]))
    public, _ = await asyncio.to_thread(news.post, CHANNEL)
    private, _ = await asyncio.to_thread(news.post, exchange.user)
    await drop_spent(context)
    # An answer with a file arrives as an edit, and a mention in an edit alerts nobody.
    may_answer = exchange.in_the_open and not (public and public.mention and public.files)
    if public and may_answer and (not exchange.options or _all_told(action, news)):
        await exchange.send(public, public=True)
        mirror.served(number, CHANNEL)
        if private and not news.reads_more(exchange.user):
            own = tuple(b for b in private.buttons if Press.read(b.id).does in FOR_AN_OFFER)
            private = layout.said("For you to decide:", buttons=own)
    if private:
        await exchange.send(private)
    elif public is None:
        await exchange.send(layout.said(*answer.lines))
    elif not exchange.interaction.guild_id:
        await exchange.send(public)
    else:
        await exchange.acknowledge(layout.said("Saved."))
    mirror.served(number, exchange.user)
