import zipfile

import pytest
from tornado.httputil import HTTPFile

from scalelab.desk import files


@pytest.mark.parametrize(
    "name",
    ["../../x.csv", "/x.csv", r"..\x.csv", "C:x.csv", "..", "", "nul.csv", "长" * 300, "a\0"],
)
def test_an_upload_stays_in_its_folder_and_replaces_no_other(tmp_path, name):
    paths = [files.keep(tmp_path, name, content) for content in (b"1", b"2")]
    assert {path.resolve().parent for path in paths} == {tmp_path.resolve() / files.UPLOADS}
    assert [path.read_bytes() for path in paths] == [b"1", b"2"]
    assert paths[0].stem != "nul"


def test_a_folder_keeps_its_name_and_the_paths_that_say_whose_a_file_is(tmp_path):
    names = ["周五/a.ipynb", "../../b.ipynb"]
    path = files.keep_as_one(
        tmp_path, [HTTPFile(filename=f"一班/{name}", body=b"") for name in names]
    )
    assert [each.name for each in tmp_path.rglob("*") if each.is_file()] == ["一班.zip"]
    with zipfile.ZipFile(path) as archive:
        assert archive.namelist() == names
