"""A game whose AI seats are played by the mock server, through the real client."""

from solo_ocean.config.settings import load
from solo_ocean.games import find
from solo_ocean.host.seating import AiPlayers
from solo_ocean.kernel.questions import Answer
from solo_ocean.kernel.setup import Setup
from solo_ocean.llm.completion import ModelFailure
from solo_ocean.llm.watcher import Watcher
from solo_ocean.log.session import Session
from solo_ocean.players.turns import Reply

HUMAN = 0


class Recorder(Watcher):
    def __init__(self):
        self.drafts, self.statuses, self.notices = [], [], []

    def draft(self, text):
        self.drafts.append(text)

    def status(self, text):
        self.statuses.append(text)

    def notice(self, text):
        self.notices.append(text)


class ModelTable:
    """Unless a `setup` says otherwise it is Ocean, and the human is Mara."""

    def __init__(self, server, path=None, seed=1, seats=4, options=None, setup=None, **settings):
        self.server, self.screen, self.path = server, Recorder(), path
        self.session = Session.start(setup or Setup("ocean", seed, seats, HUMAN, "Mara", options=options or {}), path)
        settings = load(**{"model": "mock", "base_url": server.url, "timeout": 20, "guided": True, **settings})
        self.ai = AiPlayers(find(self.session.setup.game), settings, self.screen)

    def oracle(self):
        return self.session.submit(self.session.game.oracle.reply(self.session.turn()))

    def model(self):
        reply = self.ai.reply(self.session.turn())
        self.session.submit(reply)
        return reply

    def model_regardless(self):
        """As for a human who tries again after every run of stand-ins."""
        try:
            return self.model()
        except ModelFailure as failure:
            assert "in a row" in str(failure)
            return self.model()

    def write(self, text):
        """Answer with these words, and with whatever else the oracle would fill in."""
        fields = self.session.game.oracle.advise(self.session.turn()).fields
        return self.session.submit(Reply(Answer(text, fields), "human"))

    def skip_until(self, wanted):
        """Let the oracle play until the turn, and its advice, are as wanted."""
        while not wanted(turn := self.session.turn(), self.session.game.oracle.advise(turn)):
            self.oracle()
        return turn

    def skip_to(self, key):
        """The next such question that an AI seat answers in prose."""
        return self.skip_until(lambda turn, advice: is_ai_prose(turn, advice) and turn.question.key == key)

    def next_prompt(self):
        """What the model is sent for the next piece of prose. The game does not take its reply."""
        turn, sent = self.skip_until(is_ai_prose), len(self.server.requests)
        self.ai.reply(turn)
        return "\n".join(request.prompt for request in self.server.requests[sent:])

    def resume(self):
        self.session.save.close()
        self.session = Session.resume(self.path)

    def close(self):
        self.ai.close()
        if self.session.save:
            self.session.save.close()


def is_ai_prose(turn, advice):
    return turn.question.prose and turn.question.seat != turn.human and not advice.move
