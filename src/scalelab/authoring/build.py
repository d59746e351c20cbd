"""`scalelab build`: from sources to saved notebooks, for those that are out of date."""

# With nothing to do, the command need not load Jupyter.
__lazy_modules__ = ["scalelab.authoring.generate"]

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from scalelab import course
from scalelab.authoring.generate import expand, generate
from scalelab.authoring.jobs import Job, jobs
from scalelab.sources import SourceError


def build(topics: list[str], force: bool) -> bool:
    """Regenerate what is stale among the topics (all, if none is named). True if all went well."""
    chosen = [job for job in jobs() if job.topic.startswith(tuple(topics) or "")]
    if not chosen:
        print(f"scalelab: nothing to build for {topics} in {course.SOURCE}", file=sys.stderr)
        return False
    outcomes: list[bool] = []
    # A page with no lesson of its own, such as the guide, may read the other notebooks.
    for stands_alone in (False, True):
        wave = [job for job in chosen if (job.sources[0].name == "teaching.md") == stands_alone]
        outcomes += _build_all([job for job in wave if force or not job.is_fresh()])
    if not outcomes:
        print("Everything is up to date.")
    return all(outcomes)


def _build_all(stale: list[Job]) -> list[bool]:
    failures: dict[Job, SourceError] = {}
    with ThreadPoolExecutor(min(os.process_cpu_count() or 1, 4)) as pool:
        running = {}
        for job in stale:
            try:
                running[job] = pool.submit(generate, job, expand(job))
            except SourceError as error:
                failures[job] = error
        for job, used in running.items():
            try:
                job.record(used.result())
                print("built", *("/".join(target.parts[-3:]) for target in job.targets))
            except SourceError as error:
                failures[job] = error
    for job, failure in failures.items():
        print(f"{job.topic} ({job.language}) failed: {failure}", file=sys.stderr)
    return [job not in failures for job in stale]
