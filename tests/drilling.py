"""Taking a drill through a pipe, and a model that likes everything."""

from play_script import cli, flat

from solo_ocean.games import find
from solo_ocean.players.templates import Templates
from solo_ocean.practice.coach import progress
from solo_ocean.practice.coach.judges.chat import Quiz
from solo_ocean.practice.coach.rubric import rubric_of

PROMPTS = {one.prompt for one in rubric_of(find("ocean")).criteria.values()} - {""}
TEMPLATES = Templates("ocean", ())
QUIZZES = {(quiz := Quiz.parse(name, TEMPLATES.find(name).body)).question: quiz for name in PROMPTS}


def approving(request):
    """Right on the test questions, and pleased with anything else."""
    if not (quiz := QUIZZES.get(request.messages[0]["content"])):
        return "Lovely."  # No use as a review, so the questions come one by one.
    return dict(quiz.tests).get(request.messages[-1]["content"], min(quiz.good))


def practice(*arguments, lines):
    result = cli("practice", *arguments, "--seed", "1", stdin="".join(f"{line}\n" for line in lines))
    assert result.code == 0, result.err
    return flat(result.out)


def kept():
    return [(result.skill, result.score, result.marked_by) for result in progress.read("ocean")[0]]
