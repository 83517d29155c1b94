import json
import sys

import pytest
from a2a.types import AgentCard
from a2a.utils.proto_utils import validate_proto_required_fields
from google.protobuf.json_format import ParseDict

from disco_bus import Client
from tests.support.pages import ROOT, run

CARDS = {file.stem: json.loads(file.read_bytes()) for file in sorted((ROOT / "agent-cards").glob("*.json"))}


def as_a2a(document):
    """The official type, which refuses unknown fields, with its required ones checked."""
    card = ParseDict(document, AgentCard())
    validate_proto_required_fields(card)
    assert [interface.protocol_version for interface in card.supported_interfaces] == ["1.0"]
    return card


@pytest.mark.parametrize("name", CARDS)
def test_an_example_card_is_valid_a2a_apart_from_its_delivery(name):
    assert as_a2a({key: value for key, value in CARDS[name].items() if key != "delivery"}).name == name


def test_the_example_config_has_an_agent_for_each_delivery_method(example_bus):
    with Client("operator") as operator:
        methods = {agent.name: agent.delivery["method"] for agent in operator.agents()}

    assert methods == {
        **dict.fromkeys(["agent-a", "agent-b", "operator", "researcher"], "queue"),
        "builder": "http",
        "illustrator": "discord",
    }


def test_every_agent_is_served_a_valid_card_without_its_delivery(example_bus):
    disco_bus = sys.executable, "-m", "disco_bus"
    run(*disco_bus, "agent", "add", "added", "--channel", "back-room")

    served = {name: run(*disco_bus, "agent", "card", name) for name in ["agent-a", "added", *CARDS]}

    for name, text in served.items():
        assert as_a2a(json.loads(text)).name == name
        for private in ["back-room", CARDS["builder"]["delivery"]["url"], CARDS["illustrator"]["delivery"]["channel"]]:
            assert private not in text
    for name, card in CARDS.items():
        assert json.loads(served[name])["skills"] == card["skills"]
