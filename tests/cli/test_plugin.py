import subprocess
import sys

from click.testing import CliRunner

from dropleaf.cli import main


def test_a_new_plugin_passes_its_own_test_and_loads_from_a_folder(tmp_path):
    folder = tmp_path / "High-Ground"
    assert CliRunner().invoke(main, ["plugin", "new", str(folder)]).exit_code == 0
    tested = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True)
    assert "1 passed" in tested.stdout, tested.stdout
    assert "high_ground " in CliRunner().invoke(main, ["plugin", "list", "--plugin-dir", str(tmp_path)]).output
    for name, reason in ((folder, "is there already"), (tmp_path / "combat", "installed already"), ("9", "a letter")):
        refused = CliRunner().invoke(main, ["plugin", "new", str(name)])
        assert (refused.exit_code, reason in refused.output) == (1, True)


def test_a_games_ids_are_listed():
    listed = CliRunner().invoke(main, ["plugin", "list", "--ids", "mystic"]).output.split()
    assert {"fencer", "attack", "intuition", "mystic.arms.weapons", "rapier", "guard"} <= set(listed)
    assert "one of: almeta" in CliRunner().invoke(main, ["plugin", "list", "--ids", "chess"]).output
