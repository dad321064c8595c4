import faulthandler
import os
import signal
import threading
from contextlib import contextmanager

import duckdb
import pytest

from generator.sources.common.scratch_database import open_scratch_database

TIMEOUT_SECONDS = 120


@pytest.mark.parametrize("trailing_sql", ["", "; SELECT 1"])
def test_sigint_interrupts_a_query_running_on_a_worker_thread(tmp_path, trailing_sql):
    def send_sigint(value: int) -> int:
        if threading.current_thread() is threading.main_thread():
            raise ValueError("retry until DuckDB runs this function on a worker thread")
        os.kill(os.getpid(), signal.SIGINT)
        return value

    query = "SELECT max(if(i = 1e6::INT, send_sigint(i), i)) FROM range(1e15::BIGINT) AS r(i)"
    error_types = []

    @contextmanager
    def record_error_type():
        try:
            yield
        except duckdb.InvalidInputException:  # wraps the ValueError above
            pass
        except BaseException as error:
            error_types.append(type(error))
            raise

    with pytest.raises(KeyboardInterrupt), open_scratch_database(tmp_path) as db:
        db.execute("SET threads = 4").create_function("send_sigint", send_sigint)
        timeout_timer = threading.Timer(TIMEOUT_SECONDS, db.interrupt)
        timeout_timer.start()
        while True:
            with record_error_type():
                db.execute(query + trailing_sql)
    has_timed_out = timeout_timer.finished.is_set()
    timeout_timer.cancel()
    assert not has_timed_out
    # The signal handler did not abort the first cleanup block.
    assert error_types in ([duckdb.InterruptException], [RuntimeError])
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert signal.set_wakeup_fd(-1) == -1


def test_open_scratch_database_restores_a_native_sigint_handler(tmp_path):
    # Like Polars, faulthandler installs a C handler that chains to Python's.
    traceback_path = tmp_path / "traceback.txt"
    with traceback_path.open("w") as file:
        faulthandler.register(signal.SIGINT, file, all_threads=False, chain=True)
        try:
            with open_scratch_database(tmp_path):
                pass
            with pytest.raises(KeyboardInterrupt):
                signal.raise_signal(signal.SIGINT)
        finally:
            faulthandler.unregister(signal.SIGINT)
    assert "most recent call first" in traceback_path.read_text()
