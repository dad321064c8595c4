"""The default number of threads or processes."""

import os

MAX_DEFAULT_JOB_COUNT = 8  # with more threads, the code that holds the GIL limits throughput


def resolve_job_count(jobs: int | None) -> int:
    """Return `jobs`, or by default the number of usable cores, up to `MAX_DEFAULT_JOB_COUNT`.

    A process may be allowed only some of the machine's cores, for example in a cluster job.
    """
    return jobs or min(os.process_cpu_count() or 1, MAX_DEFAULT_JOB_COUNT)
