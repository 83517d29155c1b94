import asyncio

from disco_bus.server.store.turns import CUSTOMER, Lane, Turns


def lane_of_one():
    served, go = [], asyncio.Event()

    async def run(statements):
        served.append(CUSTOMER.get())
        await go.wait()
        await asyncio.sleep(0)

    turns = Turns(run, Lane(places=1, share=1, seconds=60))

    async def read(customer):
        CUSTOMER.set(customer)
        await turns.read([])

    return turns, lambda customer: asyncio.create_task(read(customer)), served, go


async def test_customers_are_served_in_rotation_however_many_reads_they_bring():
    _, read, served, go = lane_of_one()
    reads = [read(customer) for customer in "aaaaabbc"]
    go.set()
    await asyncio.gather(*reads)
    assert "".join(served) == "abcabaaa"


async def test_no_place_is_lost_whenever_a_reader_leaves():
    for moment in range(8):
        turns, read, served, go = lane_of_one()
        first, leaving, last = read("a"), read("b"), read("c")
        go.set()
        for _ in range(moment):
            await asyncio.sleep(0)
        leaving.cancel()
        await asyncio.wait([first, leaving, last])
        assert (served[-1], turns._running, turns._lines) == ("c", {}, {})
