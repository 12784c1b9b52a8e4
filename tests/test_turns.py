import asyncio

from bot.turns import Turns, asker


async def queue_up(turns, served, *requests):
    async def work(member, weight):
        asker.set(member)
        async with turns.take(weight):
            served.append(member)
            await asyncio.sleep(0)

    tasks = [asyncio.create_task(work(*request)) for request in requests]
    await asyncio.sleep(0)
    return tasks


async def test_whoever_has_asked_for_least_goes_first():
    turns, served = Turns(), []
    async with turns.take():
        tasks = await queue_up(turns, served, *[(1, 1)] * 3, (2, 9), (3, 1))
    await asyncio.gather(*tasks)
    assert served == [3, 1, 1, 1, 2]


async def test_work_that_turns_out_large_counts_against_the_next():
    turns, served = Turns(), []
    asker.set(1)
    async with turns.take():
        tasks = await queue_up(turns, served, (1, 1), (2, 9))
        turns.charge(100)
    await asyncio.gather(*tasks)
    assert served == [2, 1]


async def test_a_past_flood_is_forgotten():
    turns, served = Turns(), []
    await asyncio.gather(*await queue_up(turns, [], (1, 100)))
    async with turns.take():
        tasks = await queue_up(turns, served, (2, 2), (1, 1))
    await asyncio.gather(*tasks)
    assert served == [1, 2]


async def test_no_place_is_lost_to_those_who_give_up():
    turns, served = Turns(), []
    async with turns.take():
        waiting, chosen, patient = await queue_up(turns, served, (1, 1), (2, 1), (3, 1))
        waiting.cancel()
    chosen.cancel()
    await asyncio.wait_for(patient, 60)
    assert served == [3]


async def test_a_stream_of_small_work_does_not_starve_a_larger_piece():
    turns, served = Turns(ageing=1), []
    await turns.acquire()
    tasks = await queue_up(turns, served, (1, 10))
    for newcomer in range(2, 30):
        tasks += await queue_up(turns, served, (newcomer, 1))
        if newcomer == 4:
            turns.release()
    await asyncio.gather(*tasks)
    assert 0 < served.index(1) < 20
