"""Gives the workers one copy of the data, in a nameless file whose arrays they map."""
import mmap
import os
import pickle
import tempfile
from typing import IO, Any

import cloudpickle

_ALIGNMENT = 64


def shared(value: Any) -> IO[bytes]:
    """The file has the arrays, then the pickle with their places, and last that one's offset."""
    buffers: list[pickle.PickleBuffer] = []
    content = cloudpickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    file = tempfile.TemporaryFile()
    places = []
    for buffer in buffers:
        start = file.seek(-file.tell() % _ALIGNMENT, os.SEEK_CUR)
        places.append(slice(start, start + file.write(buffer.raw())))
    offset = file.tell()
    pickle.dump((content, places), file)
    file.write(offset.to_bytes(8, "little"))
    file.flush()
    return file


def mapped(descriptor: int) -> Any:
    """The value again. It closes the descriptor."""
    with open(descriptor, "rb") as file:
        memory = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    content, places = pickle.loads(memory[int.from_bytes(memory[-8:], "little"):-8])
    return pickle.loads(content, buffers=[memory[place] for place in places])
