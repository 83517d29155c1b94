"""The fault test's Python worker. `handlers.py` says what a subject asks for.

It opens its journal once, as a pipe, so that neither a full disk nor a lack of files keeps it from its record.
"""

import os
import sys
import time

from disco_bus import listener

agent, name, journal_path = sys.argv[1:4]
lease, timeout, slow = map(float, sys.argv[4:])
journal = os.open(journal_path, os.O_WRONLY)


@listener(agent, lease=lease, timeout=timeout)
def work(job):
    subject = job.message.subject
    os.write(journal, f"started {name} {subject}\n".encode())
    behaviour = subject.partition("-")[0]
    if behaviour == "fail":
        raise ValueError(subject)
    # A hang lasts until two messages that were picked up behind it would have timed out too.
    time.sleep({"slow": slow, "hang": 3.5 * timeout}.get(behaviour, 0))
    os.write(journal, f"finished {name} {subject}\n".encode())
    return subject


work.run()
