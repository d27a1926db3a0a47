"""A premise for a game that was given none. Without one, a model tells much the same story every time."""

from solo_ocean.english.sentences import sentences
from solo_ocean.english.stems import topic_in
from solo_ocean.english.tidy import tidy, unfenced, whole_sentences
from solo_ocean.kernel import dice
from solo_ocean.kernel.setup import Setup
from solo_ocean.kernel.words import listed
from solo_ocean.llm import llama_cpp
from solo_ocean.llm.completion import Request
from solo_ocean.players.model import ModelPlayer

PROMPT = "premise_new"
_TRIES = 3
_LETTERS = range(30, 300)
_MOST_TOKENS = 120


def has_prompt(player: ModelPlayer, game: str) -> bool:
    return player.prompter.inventing and f"{game}/{PROMPT}" in player.prompter.templates.all


def invent(player: ModelPlayer, setup: Setup) -> str:
    """From two subjects that the seed deals, so that games differ however they are shared out. Empty if none came."""
    prompter, client, agreed = player.prompter, player.client, setup.agreement
    luck, template = dice.Luck(dice.salt(setup.seed), PROMPT), prompter.templates.find(PROMPT)
    every = [one.strip() for one in prompter.text("premise_subjects").replace("\n", ",").split(",") if one.strip()]
    subjects = [one for one in every if not topic_in(one, agreed.avoided)] or ["anything"]

    def enough(text: str) -> bool:
        return client.llama and len(sentences(text)) > 1  # Another server's text may turn out to be thinking.

    for attempt in range(_TRIES):
        first, second = (luck.card(subjects, "subjects", 2 * attempt + at) for at in range(2))
        asked = [prompter.text(PROMPT, {"first": first, "second": second, "tone": agreed.tone})]
        asked += [prompter.text("lines", {"topics": listed(agreed.avoided)})] if agreed.avoided else []
        question, begun = "\n".join(asked), template.opening * client.llama
        messages, options = [{"role": "user", "content": question}], dict[str, object](temperature=0.7)
        if client.llama:
            messages = llama_cpp.begun(question, f"\n{begun}")
            options |= (
                llama_cpp.sampling(template.avoid, "", luck.below(2**31, f"seed {attempt}"), 28) | llama_cpp.ALWAYS
            )
        result = client.complete(Request(messages, _MOST_TOKENS, options, enough))
        text = tidy(f"{begun} {unfenced(result.text).removeprefix(begun).strip()}".strip(), "")
        premise = " ".join("".join(sentences(whole_sentences(text))[:1]).split())
        if not result.refused and len(premise) in _LETTERS and not topic_in(premise, agreed.avoided):
            return premise
    return ""
