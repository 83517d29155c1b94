"""What the bus should do, as plainly as it can be said: lists and dicts, no database, and no code of the product's."""

from dataclasses import dataclass, field

OPEN = ("SENT", "DELIVERED", "PICKED_UP")
RANKS = {"a": 1024, "b": 1024, "urgent": 5, "hook": 1024}
PUSHED = "hook"
TRIES = 2
BACKOFF_SECONDS = 10
CLAIM_SECONDS = 25


class Refused(Exception):
    """Its one argument is the error's code."""


@dataclass
class Letter:
    id: int
    sender: str
    to: str
    kind: str
    priority: int
    body: object
    reply_to: int | None = None
    outcome: str | None = None
    state: str = "SENT"
    events: list[str] = field(default_factory=lambda: ["sent"])
    read_key: str | None = None
    # While a push is claimed or backing off: when it may be tried again.
    resting_until: float | None = None
    claim: int | None = None
    failed_tries: int = 0

    @property
    def unread(self):
        return self.state in ("SENT", "DELIVERED")

    @property
    def ended(self):
        return self.state not in OPEN or (self.state == "PICKED_UP" and self.kind != "request")

    def move(self, event, state):
        self.events.append(event)
        self.state, self.resting_until, self.claim = state, None, None

    def pick_up(self, key=None):
        if self.state == "SENT":
            self.move("delivered", "DELIVERED")
        self.move("picked_up", "PICKED_UP")
        self.read_key = key


@dataclass
class Model:
    now: float = 0
    agents: set[str] = field(default_factory=lambda: set(RANKS))
    letters: list[Letter] = field(default_factory=list)
    keys: dict = field(default_factory=dict)  # (sender, key) -> (what was asked, the letter's id)
    claims: list[int] = field(default_factory=list)  # The letter of each claim ever made.

    def sign_in(self, name):
        if name != "operator" and name not in self.agents:
            raise Refused("unauthorized")

    def require(self, name):
        if name not in self.agents:
            raise Refused("unknown_agent")

    def visible(self, name, number):
        self.sign_in(name)
        if number > len(self.letters):
            raise Refused("not_found")
        letter = self.letters[number - 1]
        if name not in ("operator", letter.sender, letter.to):
            raise Refused("not_found")
        return letter

    def unread(self, name):
        found = [letter for letter in self.letters if letter.to == name and letter.unread]
        return in_order(found)

    def send(self, sender, to=None, *, reply_to=None, kind=None, outcome=None, priority=4, body=None, key=None):
        """The letter, and whether it had been sent before."""
        self.sign_in(sender)
        asked = to, reply_to, kind, outcome, priority, body
        if key and (sender, key) in self.keys:
            first, number = self.keys[sender, key]
            if first != asked:
                raise Refused("conflict")
            return self.letters[number - 1], True

        parent = reply_to and self.visible(sender, reply_to)
        to = to or (parent.to if parent.sender == sender else parent.sender)
        if not (parent and to == parent.sender):
            self.require(to)
        answers = parent and (sender, to) == (parent.to, parent.sender)
        kind = kind or ("reply" if answers else "request")
        if kind == "reply" and not (answers and parent.state in OPEN):
            kind = "note"
        outcome = (outcome or "done") if kind == "reply" else None
        if kind == "reply":
            if parent.unread:
                parent.pick_up()
            parent.move("replied", "REPLIED")
            parent.outcome = parent.outcome or outcome

        letter = Letter(len(self.letters) + 1, sender, to, kind, priority, body, reply_to, outcome)
        self.letters.append(letter)
        self.keys[sender, key] = asked, letter.id
        self.dispatch(letter)
        return letter, False

    def dispatch(self, letter):
        if letter.to not in self.agents:
            letter.move("failed", "FAILED")
        elif letter.to != PUSHED:
            letter.move("delivered", "DELIVERED")

    def advance(self, seconds):
        self.now += seconds
        for letter in self.letters:
            if letter.resting_until is not None and letter.resting_until <= self.now:
                letter.resting_until = letter.claim = None

    def release_claims(self):
        for letter in self.letters:
            if letter.claim is not None:
                letter.resting_until = letter.claim = None


def in_order(letters):
    return sorted(letters, key=lambda letter: (letter.priority, RANKS[letter.sender], letter.id))
