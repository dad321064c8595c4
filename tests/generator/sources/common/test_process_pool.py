import os
import signal
from contextlib import closing
from functools import partial

import loky
import pytest

from generator.sources.common.process_pool import MIN_PARALLEL_JOBS, LazyProcessPool
from templates.common.errors import EhrqaError


@pytest.fixture
def process_pool(monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    with closing(LazyProcessPool()) as pool:
        yield pool


def test_run_jobs_starts_workers_only_at_minimum_job_count(process_pool):
    assert set(process_pool.run_jobs([os.getpid] * (MIN_PARALLEL_JOBS - 1))) == {os.getpid()}
    assert os.getpid() not in set(process_pool.run_jobs([os.getpid] * MIN_PARALLEL_JOBS))


def test_run_jobs_blocks_sigint_in_workers(process_pool):
    jobs = [partial(signal.raise_signal, signal.SIGINT)] * MIN_PARALLEL_JOBS
    assert set(process_pool.run_jobs(jobs)) == {None}


def test_run_jobs_reports_terminated_worker(process_pool):
    assert os.getpid() not in set(process_pool.run_jobs([os.getpid] * MIN_PARALLEL_JOBS))
    with pytest.raises(EhrqaError, match="lack of memory"):
        list(process_pool.run_jobs([partial(os._exit, 1)]))
