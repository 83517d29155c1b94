"""A sensor network on a bus inside this process: readings on channels, an alarm that goes first, and a roll call."""

import asyncio

import disco_bus
from disco_bus import AsyncClient

TEMPERATURES = {"attic": 61, "cellar": 12, "kitchen": 21}
TOO_HOT = 50


async def report(sensor: AsyncClient, room: str) -> None:
    degrees = TEMPERATURES[room]
    await sensor.publish(f"sensor.{room}.temperature", "reading", degrees)
    if degrees > TOO_HOT:
        await sensor.publish(f"alarm.{room}", "too hot", degrees, priority=0)


async def answer_roll_call(sensor: AsyncClient) -> None:
    await sensor.reply(await anext(sensor.messages("control.>")), "battery ok")


async def main() -> None:
    async with disco_bus.embedded() as bus:
        monitor = await bus.agent("monitor")
        await monitor.subscribe("sensor.*.temperature")
        await monitor.subscribe("alarm.>")

        sensors = {room: await bus.agent(room) for room in TEMPERATURES}
        for room, sensor in sensors.items():
            await sensor.subscribe("control.>")
            await report(sensor, room)

        # All of it waited in the mailbox, and the alarm's priority puts it first.
        async for message in monitor.messages(wait=0):
            print(f"{message.channel}: {message.subject}, {message.body} C")

        async with asyncio.TaskGroup() as awake:
            for room in ("attic", "kitchen"):  # The cellar's battery is flat.
                awake.create_task(answer_roll_call(sensors[room]))
            roll = await monitor.gather("control.roll-call", "who is there?", timeout=2)
        for reply in roll.replies:
            print(f"{reply.sender}: {reply.body}")
        print(f"missing: {', '.join(roll.missing)}")


if __name__ == "__main__":
    asyncio.run(main())
