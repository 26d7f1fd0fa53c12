"""Who may use a file once it has been replaced."""

import errno
import os
import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

import pytest

from command import BINARY, PATIENCE, output

ACCESS, DEFAULT = "system.posix_acl_access", "system.posix_acl_default"
NOBODY = 65534


def acl(group):
    """In the kernel's form: the owner and nobody may read and write, and others have no access."""
    no_id = 0xFFFFFFFF
    entries = [(0x01, 6, no_id), (0x02, 6, NOBODY), (0x04, group, no_id), (0x10, 6, no_id),
               (0x20, 0, no_id)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)


def set_acl(path, attribute, value):
    try:
        os.setxattr(path, attribute, value)
    except OSError as error:
        if error.errno not in (errno.ENOTSUP, errno.EINVAL):
            raise
        pytest.skip("this file system cannot store the ACL")


def test_the_acl_is_kept(tmp_path):
    path = tmp_path / "out"
    path.touch()
    set_acl(path, ACCESS, acl(group=0))
    output("-o", path, stdin="oak\n")
    assert path.read_text() == "1\toak\t0\n"
    assert os.getxattr(path, ACCESS) == acl(group=0)


def test_only_a_new_file_inherits_the_acl_of_its_folder(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.touch()
    old.chmod(0o640)
    set_acl(tmp_path, DEFAULT, acl(group=4))
    output("-o", old, "--ids-out", new, stdin="oak\n")
    assert ACCESS not in os.listxattr(old) and old.stat().st_mode & 0o777 == 0o640
    assert os.getxattr(new, ACCESS) == acl(group=4)


@pytest.mark.skipif(os.geteuid() != 0, reason="it takes root to make a file of another user")
def test_a_group_that_cannot_be_kept_does_not_pass_on_its_rights():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        (folder / "out").touch()
        set_acl(folder / "out", ACCESS, acl(group=4))
        subprocess.run([shutil.copy(BINARY, folder / "tfidf"), "-o", "out"], input=b"oak\n",
                       cwd=folder, user=NOBODY, group=NOBODY, extra_groups=[], check=True,
                       timeout=PATIENCE)
        assert (folder / "out").stat().st_gid == NOBODY
        assert os.getxattr(folder / "out", ACCESS) == acl(group=0)
