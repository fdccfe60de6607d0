import subprocess
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def build(package: str, folder: Path) -> str:
    program = folder / "game.exe"
    subprocess.run(["go", "build", "-o", program, package], cwd=CHECKOUT, check=True)
    return str(program)


@pytest.fixture(scope="session")
def corridor(tmp_path_factory: pytest.TempPathFactory) -> str:
    """A game whose agents observe their place on a line, and are paid for each move towards 5."""
    return build("./internal/test/corridor", tmp_path_factory.mktemp("corridor"))


@pytest.fixture(scope="session")
def example(tmp_path_factory: pytest.TempPathFactory) -> str:
    return build("./examples/learn", tmp_path_factory.mktemp("example"))
