import os
import re
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def installed():
    return Path(os.environ["INSTALLED"])


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture
def readme(checkout):
    """The blocks of code in a package's README, by their language."""
    return lambda name: dict(
        re.findall(r"(?s)```(\w+)\n(.*?)```", (checkout / "bindings" / name / "README.md").read_text())
    )
