"""Takes a job from each line of standard input: a worksheet's listing and a scratch folder."""

import gc
import json
import os
import sys

from scalelab.grading.worker import imports


def main(mode: str) -> None:
    gc.disable()  # Imports make many objects and little garbage.
    if mode == "lazy":
        imports.put_off()
    from scalelab.grading.worker import job
    from scalelab.grading.worker.channel import Channel

    channel = Channel()
    for line in sys.stdin.buffer:
        worksheet, scratch = json.loads(line)
        if sys.platform != "win32" and mode == "forkserver":
            # The server never sees a student's code, so no copy inherits any.
            job.preload(worksheet)
            if child := os.fork():
                os.waitpid(child, 0)
                channel.send("ended")
                continue
        job.run(worksheet, scratch, channel)


if __name__ == "__main__":
    main(sys.argv[1])
