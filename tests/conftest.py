import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from calling import OWN_GAME
from dicerules.proof import trials

# Property tests are seeded and quick.
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

# As the command does, and for its reasons.
gc.set_threshold(50_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A job in the background ignores Ctrl-C, and so would each process that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each full collection goes through every library and test again


@pytest.fixture
def short_trials(monkeypatch):
    """For a test with a game that cannot be proved, which is then tried for fewer throws."""
    monkeypatch.setattr(trials, "_STEPS", 300)


@pytest.fixture
def own_game(tmp_path, monkeypatch):
    """An author's file, in the current folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "porch.yaml").write_text(OWN_GAME)
    return tmp_path / "porch.yaml"
