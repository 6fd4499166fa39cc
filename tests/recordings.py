"""Seeded games, odds and lesson answers, as text. `python -m tests.recordings` writes them again."""

from hashlib import sha256
from importlib import import_module
from pathlib import Path

import kit
from kit.play.course import as_taught

FOLDER = Path(__file__).parent / "recorded"


def games(scenario):
    """Every style's results and a digest of its first game's log. The usual styles' log is given whole."""
    pairs = [
        {side: style} for side, styles in scenario.whole_game.styles.items() for style in list(styles)[1:]
    ]
    for styles in [{}, *pairs]:
        results = scenario.simulate(games=4, seed=1, styles=styles)
        log = [str(line) for line in results.game(1).log("umpire")]
        yield f"# Games: {results.styles} {sha256(' '.join(log).encode()).hexdigest()[:12]}"
        yield from (f"{o.winner} {o.scores}, turn {o.turns}: {o.ending}" for o in results.outcomes)
        yield from () if styles else log


def odds(scenario):
    trials = import_module(f"tests.rulesets.{scenario.ruleset.replace('-', '_')}.trials").trials
    for answer, _ in trials(scenario):
        yield f"# Odds: {answer.title}"
        yield ", ".join(f"{outcome}: {chance:.6f}" for outcome, chance in answer.items() if chance > 1e-6)


def lessons(scenario):
    for lesson in as_taught(scenario)[1]:
        mark = lesson.mark({**lesson.start, **lesson.solution})
        yield f"# Lesson: {lesson.title}"
        yield from (lesson.task, f"{mark.right}, {mark.rule}: {mark.why}")


def recording(name):
    scenario = kit.load(name)
    return "".join(f"{line}\n" for part in (odds, lessons, games) for line in part(scenario))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in kit.bundled():
        (FOLDER / f"{name}.txt").write_text(recording(name), encoding="utf-8")
