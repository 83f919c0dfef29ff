import subprocess
import sys

import pytest

import kschart as kc

DATA = [0, 0, 1, 1] * 5, [0.1, 0.2, 0.3, 0.9] * 5


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: kc.plot_ks(*DATA), "a.png"),
        (lambda: kc.report(*DATA, sections=["summary"]), "a.html"),
    ],
)
def test_a_read_only_file_is_not_replaced(make, name, tmp_path):
    path = tmp_path / name
    path.write_text("signed")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        make().save(path)
    assert path.read_text() == "signed"
    path.chmod(0o640)
    make().save(path)
    assert path.stat().st_size > 1_000
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_disk_that_fills_up_leaves_the_old_file(tmp_path):
    pytest.importorskip("resource")
    path = tmp_path / "a.bin"
    path.write_text("signed")
    code = """
import resource, sys
from kschart.files import write_whole
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_whole(sys.argv[1], bytes(5000))
"""
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert "File too large" in done.stderr
    assert path.read_text() == "signed"
    assert list(tmp_path.iterdir()) == [path]
