"""Keeping the directory in step with one watcher's config file and cards."""

from dataclasses import replace
from functools import partial

from disco_bus.model.names import BUS, OPERATOR
from disco_bus.schema.settings import AgentSettings, Declaration
from disco_bus.server.core.agents import pauses, registry, rerouting
from disco_bus.server.core.bus import Bus, TokenFiles
from disco_bus.server.core.mail import course, moves
from disco_bus.server.entities.agent import Agent, hash_token, new_token
from disco_bus.server.entities.mailbox import Mailbox
from disco_bus.server.store.transaction import Transaction

_BUILT_IN = {OPERATOR: "The person who runs this bus.", BUS: "The bus itself, which writes notices."}


class Roster:
    """`source` names this configuration among all that share the database, so that it suspends only its own agents."""

    def __init__(self, bus: Bus, source: str) -> None:
        self._bus = bus
        self._source = source
        self._applied: dict[str, Declaration] = {}

    async def apply(self, declarations: list[Declaration]) -> None:
        """Add, change and suspend agents to match, then mend whatever a change or a crash left behind."""
        declared = {declaration.name.lower(): declaration for declaration in declarations}

        async def decide(tx: Transaction) -> tuple[set[str], list[rerouting.Rest]]:
            saved = [*self._built_in(tx), *self._added_or_changed(tx, declared), *self._dropped(tx, declared)]
            pairs = [(before, agent) for agent in saved if (before := tx.directory.find(agent.name))]
            tx.save_agents(saved)
            rests = [await rerouting.begin(self._bus, tx, *pair) for pair in pairs]
            return {each.name for agent in saved for each in (agent, *tx.directory.descendants(agent))}, rests

        changed, rests = await self._bus._store.writer.submit(decide)
        self._applied = declared
        self._bus.declared_in = {name: declaration.origin for name, declaration in declared.items()}
        if self._bus.token_files:
            await self._provide_tokens(self._bus.token_files, [OPERATOR, *declared])
        for rest in rests:
            await rest()
        await self._mend(changed)

    def _built_in(self, tx: Transaction) -> list[Agent]:
        missing = (name for name in _BUILT_IN if not tx.directory.find(name))
        return [registry.enlisted(tx, name, AgentSettings(description=_BUILT_IN[name])) for name in missing]

    def _added_or_changed(self, tx: Transaction, declared: dict[str, Declaration]) -> list[Agent]:
        changed = []
        for name, declaration in declared.items():
            existing = tx.directory.find(name)
            # Only an edit is written, so two watchers that disagree do not overwrite each other at every poll.
            settled = existing and not existing.suspended and self._source in existing.declared_by
            if settled and self._applied.get(name) == declaration:
                continue
            agent = existing or registry.enlisted(tx, declaration.name, declaration.settings)
            if agent.suspended:
                agent = registry.reinstate(tx, agent, BUS)
            # With no other watcher, an earlier source can only be this config before it was moved.
            others = agent.declared_by if self._bus._store.engine.shared else ()
            sources = tuple(sorted({*others, self._source}))
            agent = replace(agent, settings=declaration.settings, card=declaration.card, declared_by=sources)
            if agent != existing:
                changed.append(agent)
        return changed

    def _dropped(self, tx: Transaction, declared: dict[str, Declaration]) -> list[Agent]:
        changed = []
        for agent in tx.directory.having("declared_by", self._source):
            name = agent.name.lower()
            # It must be gone for two polls, since an editor or a checkout can hide a card for a moment.
            if name not in declared and name not in self._applied:
                others = tuple(source for source in agent.declared_by if source != self._source)
                changed.append(replace(agent if others else registry.suspend(tx, agent), declared_by=others))
        return changed

    async def _provide_tokens(self, files: TokenFiles, names: list[str]) -> None:
        """A missing or unknown token file gets a further token."""
        found = list(filter(None, map(self._bus.directory.find, names)))
        on_file = files.tokens([agent.name for agent in found])
        tokens = {a.name: new_token() for a in found if hash_token(on_file[a.name] or "") not in a.token_hashes}

        async def decide(tx: Transaction) -> None:
            # At the limit the oldest token makes way, or a watcher that lost its home could never start.
            room = 1 - registry.MAX_TOKENS
            found = [replace(a, token_hashes=a.token_hashes[room:]) for a in map(tx.directory.require, tokens)]
            tx.save_agents([registry.with_token(agent, tokens[agent.name]) for agent in found])

        if tokens:
            await self._bus._store.writer.submit(decide)
            files.save_tokens(tokens)

    async def _mend(self, changed: set[str]) -> None:
        bus = self._bus
        mailboxes = await bus._store.reader.busy_mailboxes()

        async def to_mailbox(name: str, tx: Transaction) -> int:
            agent = tx.directory.find(name)
            found = await tx.select("pushable", agent=name, now=tx.now, limit=course.CHUNK) if agent else []
            return len([moves.offer(bus, tx, message) for message in found if agent and not agent.settings.pushed])

        for agent in filter(None, map(bus.directory.on_file, sorted({*mailboxes, *changed}))):
            mailbox = mailboxes.get(agent.name, Mailbox())
            if agent.removed_at is not None:
                if mailbox.sent or mailbox.delivered or mailbox.owed or (agent.parent and mailbox.awaiting):
                    await registry.wind_up(bus, agent.name)
            elif agent.suspended:
                if agent.name in changed or mailbox.unread:
                    await pauses.hold_for_suspension(bus, agent.name)
            elif agent.stopped:
                if mailbox.picked_up:
                    await pauses.stop_work(bus, agent.name, BUS)
            elif mailbox.sent and (agent.name in changed or not agent.paused):
                await pauses.release(bus, agent.name, BUS)
                if not agent.settings.pushed:  # It may have taken pushes until its method was changed.
                    while await bus._store.writer.submit(partial(to_mailbox, agent.name)):
                        pass
