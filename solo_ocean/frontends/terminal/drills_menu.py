"""A sitting of practice: the trend in each skill, and the weakest offered next."""

from collections.abc import Mapping, Sequence
from contextlib import closing, suppress

from solo_ocean.config.settings import Settings
from solo_ocean.frontends.terminal.launcher import Launcher
from solo_ocean.frontends.terminal.learner import AtTheKeyboard
from solo_ocean.games import find
from solo_ocean.host import menus
from solo_ocean.host.options import GameOptions
from solo_ocean.kernel.errors import Illegal, Problem, Usage
from solo_ocean.kernel.questions import Field
from solo_ocean.kernel.words import capital, counted, listed
from solo_ocean.practice.coach import progress
from solo_ocean.practice.coach.drills import Drills, Skipped, on_offer


def _row(trend: progress.Trend, width: int, wordy: bool) -> str:
    skill = capital(trend.skill.replace("_", " "))
    own = f", {trend.self_marked} self-marked" * bool(trend.self_marked)
    tries = counted(len(trend.scores), "try", "tries") + own
    if not trend.scores:
        return f"  {skill}: not tried" if wordy else f"  {skill:{width}}  not tried"
    if wordy:
        return f"  {skill}: {', '.join(filter(None, [f'{trend.level:.0%}', trend.direction, tries]))}"
    return f"  {skill:{width}}  {trend.level:4.0%}  {trend.bars:10}  {trend.direction:7}  {tries}"


def _overview(title: str, trends: Sequence[progress.Trend], drills: Mapping[str, str], wordy: bool) -> list[str]:
    width = max(len(trend.skill) for trend in trends)
    rows = [f"Your practice at {title}:", *(_row(trend, width, wordy) for trend in trends)]
    if (weakest := progress.weakest(trends)).skill not in drills:
        rows.append(f"Your weakest is {weakest.skill}, which `solo-ocean practice --table` works on.")
    return rows


def practise(settings: Settings, options: GameOptions, wanted: str | None) -> None:
    """With no drill `wanted`, the menu comes first. It follows every drill."""
    game = find(options.game)
    setup, titles = options.setup(game, human=False), on_offer(game)
    if not titles:
        raise Problem(f"{game.title} has no drills.")
    try:
        key = None if wanted is None else menus.pick(wanted, titles)
    except Illegal:
        raise Usage(f"{game.title} has no drill called {wanted!r:.60}. Choose {listed(list(titles), 'or')}.") from None
    launcher = Launcher(settings)
    if unread := progress.read(game.key)[1]:
        launcher.screen.notice(f"{counted(unread, 'line')} of {progress.path()} can't be read, and won't be counted.")
    learner = AtTheKeyboard(launcher, game)
    with closing(Drills(learner, game, setup)) as drills, suppress(EOFError, KeyboardInterrupt):
        while True:
            with suppress(Skipped):
                if key is None:
                    trends = progress.trends(progress.read(game.key)[0], titles)
                    launcher.screen.say(_overview(game.title, trends, titles, launcher.screen.wordy))
                    weakest = progress.weakest(trend for trend in trends if trend.skill in titles)
                    key = learner.choose(Field("", "Which drill? /quit stops.", titles, default=weakest.skill))
                launcher.screen.say(titles[key], "bold underline")
                drills.run(key)
            key = None
