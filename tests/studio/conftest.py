import pytest

from studio.running import Studio


@pytest.fixture
def studio_in(browser, tmp_path):
    """Starts a studio on a project of these files, given as text or bytes by path."""
    started = []

    def start(files, *arguments):
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        started.append(Studio(tmp_path, browser, *arguments))
        return started[-1]

    yield start
    for studio in started:
        studio.close()
