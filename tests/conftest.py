import gc

# Imports and collection make many objects that live to the end, and each full sweep would walk them all.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
