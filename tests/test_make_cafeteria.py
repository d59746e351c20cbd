from scalelab.course import DATA
from tools.make_cafeteria import write


def test_the_script_reproduces_the_shipped_table(tmp_path):
    write(tmp_path / "cafeteria.csv")
    assert (tmp_path / "cafeteria.csv").read_bytes() == (DATA / "cafeteria.csv").read_bytes()
