"""What delays, chains, retries, fallbacks, schedules, budgets and stops should do. It imports nothing of the bus.

Times are seconds. The test moves the clock by tens, and a backoff is under a second, so its jitter cannot show.
"""

from collections import Counter
from dataclasses import dataclass, field

STALE, ATTEMPTS, RUNS, WINDOW, SKIPS_BEFORE_ALERT = 100, 2, 2, 150, 3
ASKER, PAID, CHOOSY, TEMPORARY = "asker", "paid", "choosy", "temp"
WORKERS = ("w1", "w2", PAID, TEMPORARY)
ENDINGS = ("done", "declined", "error", "failed", "cancelled")


@dataclass
class Request:
    id: int
    to: str
    after: list = field(default_factory=list)
    always: bool = False
    retries: int = 0
    fallback: list = field(default_factory=list)
    expires_in: int | None = None
    not_until: int = 0
    state: str = "new"  # Then after, delay, ready, in hand, backoff or fallback, and one of ENDINGS.
    reason: str | None = None
    inputs: list | None = None
    answer: str | None = None
    attempt: int = 0
    errors: int = 0
    released: bool = False
    handed_back: bool = False
    once: bool = False
    orphaned: bool = False  # Its recipient was removed.
    picked_up_at: int | None = None
    lease: int | None = None
    timer: int | None = None  # When it goes stale, or its lease or backoff ends.
    expires_at: int | None = None

    @property
    def has_ended(self):
        return self.state in ENDINGS


@dataclass
class Schedule:
    to: str
    every: int
    overlap: str
    catch_up: bool
    due: int | None
    last: Request | None = None
    skips: int = 0
    alerting: bool = False


class Model:
    def __init__(self):
        self.now = self.awake_since = 0
        self.requests, self.schedules = {}, {}
        self.present = {ASKER, CHOOSY, *WORKERS}
        self.paused, self.stopped, self.paused_with_all = set(), set(), set()
        self.stopped_with_all = set()
        self.runs, self.allowances = [], []
        self.seen = Counter()

    def having(self, *states, to=None):
        return [each for each in self.requests.values() if each.state in states and to in (None, each.to)]

    def runs_left(self):
        runs, allowances = (sum(at + WINDOW > self.now for at in times) for times in (self.runs, self.allowances))
        return max(0, RUNS * (1 + allowances) - runs)

    def send(self, request):
        self.requests[request.id] = request
        self.offer(request)
        return request

    def offer(self, request):
        request.reason = request.timer = None
        if request.after and request.inputs is None:
            request.state = "after"
        elif request.not_until > self.now:
            request.state, request.timer = "delay", request.not_until
        else:
            if not request.released:
                request.released, request.expires_at = True, request.expires_in and self.now + request.expires_in
            request.state = "ready"
            if request.to not in {PAID, *self.paused}:
                request.timer = self.now + STALE

    def afresh(self, request):
        request.attempt, request.errors, request.handed_back = 0, 0, False
        if request.expires_at and request.expires_at <= self.now:
            request.expires_at = None
        self.offer(request)

    def pick_up(self, request, lease, once):
        request.attempt += not request.handed_back
        request.state, request.handed_back, request.lease, request.once = "in hand", False, lease, once
        request.timer = lease and self.now + lease
        if request.to == PAID:
            self.runs.append(self.now)
            request.picked_up_at = self.now

    def answer(self, request, outcome, body):
        if outcome == "error" and not request.once:
            if request.errors < request.retries:
                request.errors += 1
                request.state, request.timer = "backoff", self.now + 1
                self.seen["tried again"] += 1
                return
            if self._falls_back(request, "error"):
                return
        request.state, request.answer = outcome, body

    def fail(self, request, reason):
        movable = request.fallback and not request.once and reason not in ("expired", "dependency")
        request.state, request.reason, request.timer = "fallback" if movable else "failed", reason, self.now
        self.seen[f"{request.state} as {reason}"] += 1

    def _falls_back(self, request, why):
        while request.fallback and not request.once:
            if (name := request.fallback.pop(0)) in self.present - {CHOOSY, request.to}:
                request.to, request.orphaned = name, False
                self.afresh(request)
                self.seen[f"moved after {why}"] += 1
                return True
        return False

    def pause(self, name, now):
        self.paused.add(name)
        if now:
            self.stopped.add(name)
        for request in self.having("ready", *["in hand"] * now, to=name):
            if request.state == "in hand" and request.once:
                self.fail(request, "stopped")
                continue
            self.seen["handed back by a stop"] += request.state == "in hand"
            if request.state == "in hand" and name == PAID:
                self.runs.remove(request.picked_up_at)
            request.handed_back |= request.state == "in hand"
            self.offer(request)

    def pause_with_all(self, name, now):
        if name not in self.paused:
            self.paused_with_all.add(name)
        if now and name not in self.stopped:
            self.stopped_with_all.add(name)
        self.pause(name, now)

    def add(self, name):
        self.present.add(name)
        if self.paused_with_all or self.stopped_with_all:
            self.pause_with_all(name, bool(self.stopped_with_all))

    def resume(self, name):
        if name in self.paused:
            for names in (self.paused, self.stopped, self.paused_with_all, self.stopped_with_all):
                names.discard(name)
            for request in self.having("ready", to=name):
                self.offer(request)

    def remove(self, name):
        for names in (self.present, self.paused, self.stopped, self.paused_with_all, self.stopped_with_all):
            names.discard(name)
        for request in self.requests.values():
            if request.to == name:
                request.orphaned = True
                if not request.has_ended:
                    self.fail(request, "agent_removed")

    def run_timers(self):
        """Returns the schedules that must now have sent, each with the time that its message is for."""
        for request in self.requests.values():
            self._run_out(request)
        for step in self.having("after", "failed"):  # A step comes after its inputs, so one pass is enough.
            self._look_at(step)
        times = {name: self._run_schedule(schedule) for name, schedule in self.schedules.items()}
        return {name: time for name, time in times.items() if time}

    def _run_out(self, request):
        if request.has_ended:
            return
        if request.expires_at and request.expires_at <= self.now:
            self.fail(request, "expired")
        elif request.timer is None or request.timer > self.now:
            return
        elif request.state in ("delay", "backoff"):
            self.seen[f"offered after a {request.state}"] += 1
            self.offer(request)
        elif request.state == "ready":
            request.timer = None
            self._falls_back(request, "stale")
        elif request.state == "fallback":
            if not self._falls_back(request, request.reason):
                self.fail(request, request.reason)
        elif self.awake_since + request.lease > self.now:
            request.timer = self.awake_since + request.lease
        elif request.once or request.attempt - request.errors >= ATTEMPTS:
            self.fail(request, "abandoned")
            self._run_out(request)
        else:
            request.state, request.timer = "backoff", self.now + 1

    def _look_at(self, step):
        inputs = [self.requests[number] for number in step.after]
        doomed = not step.always and any(each.has_ended and each.state != "done" for each in inputs)
        if step.reason == "dependency" and not doomed and not step.orphaned:
            self.afresh(step)
            self.seen["revived"] += 1
        if step.state == "after" and doomed:
            self.fail(step, "dependency")
        elif step.state == "after" and all(each.has_ended for each in inputs):
            step.inputs = [(each.id, each.state, each.answer) for each in inputs]
            self.offer(step)

    def _run_schedule(self, schedule):
        if schedule.due is None or schedule.due > self.now:
            return None
        time = max(range(schedule.due, self.now + 1, schedule.every))
        self.seen["missed runs"] += time > schedule.due
        schedule.due = time + schedule.every
        if not schedule.catch_up and self.now - time > 60:
            return None
        if self.stopped & {ASKER, schedule.to}:
            self.seen["a schedule was stopped"] += 1
        elif schedule.overlap == "skip" and schedule.last and not schedule.last.has_ended:
            schedule.skips += 1
            schedule.alerting |= schedule.skips >= SKIPS_BEFORE_ALERT
            self.seen["a run was skipped"] += 1
        elif schedule.to not in self.present:
            schedule.alerting = True
        else:
            schedule.skips, schedule.alerting = 0, False
            return time
        return None
