"""The command on what NumPy and zip programs save, and on a terminal.

ZIPMAP names the command, and ZIPMAP_WITHOUT_LIBZIP a build of it that lacks that library.
"""

import contextlib
import io
import os
import pty
import re
import struct
import subprocess
import time
import unittest
import zipfile

import numpy as np
from compare import CommandCase, npy

WEIGHTS = np.arange(6000, dtype="f4").reshape(60, 100)
METHODS = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]


def archive(members, method=zipfile.ZIP_STORED, **claims):
    """A zip file whose directory says `claims` of each member, true or not."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as file:
        for name, content in members.items():
            file.writestr(name, content)
            for field, value in claims.items():
                setattr(file.getinfo(name), field, value)
    return stream.getvalue()


def with_header(descr, shape, data):
    stream = io.BytesIO()
    header = {"descr": descr, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, header)
    return stream.getvalue() + data


def as_zip64(content, entries=None):
    """Ends an archive with the records that one of over 4 GiB has."""
    end = len(content) - 22
    count, size, start = struct.unpack("<HII", content[-12:-2])
    count = entries or count
    record = struct.pack("<4sQHHIIQQQQ", b"PK\6\6", 44, 45, 45, 0, 0, count, count, size, start)
    locator = struct.pack("<4sIQI", b"PK\6\7", 0, end, 1)
    return content[:end] + record + locator + b"PK\5\6" + bytes(4) + b"\xff" * 12 + bytes(2)


class InputCase(CommandCase):
    def assert_reads(self, value, array):
        done = self.zipmap("eval", "x", f"x={value}", "-o", "read.npy")
        self.assertEqual((done.returncode, done.stderr), (0, ""), value)
        back = np.load(self.folder / "read.npy")
        self.assertEqual((back.dtype, back.shape), (array.dtype.newbyteorder("="), array.shape))
        np.testing.assert_array_equal(back, array, value)

    def assert_refuses(self, value, pattern):
        done = self.zipmap("eval", "x", f"x={value}")
        self.assertEqual((done.returncode, done.stdout), (1, ""), pattern)
        self.assertRegex(done.stderr, pattern)


class Files(InputCase):
    def test_every_spelling_of_a_dtype(self):
        codes = [order + code for code in "?bBhHiIlLqQpPefd" for order in ["", "<", ">", "|", "="]]
        names = """bool bool_ int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32
            float64 byte ubyte short ushort intc uintc int int_ uint long ulong longlong ulonglong
            intp uintp half single double float"""
        for descr in codes + names.split():
            (self.folder / "x.npy").write_bytes(with_header(descr, (3,), b"\1\0\0" * 8))
            self.assert_reads("x.npy", np.load(self.folder / "x.npy"))
        for descr, cause in {"<G": "complex", "g": "another width", "<ff": "<ff"}.items():
            (self.folder / "x.npy").write_bytes(with_header(descr, (), bytes(32)))
            self.assert_refuses("x.npy", cause)

    def test_csv_reads_back_exactly(self):
        array = np.random.default_rng(1).normal(size=(5, 4)).astype("f4")
        np.save(self.folder / "x.npy", array)
        self.zipmap("eval", "x", "x=x.npy", "-o", "x.csv")
        np.testing.assert_array_equal(np.loadtxt(self.folder / "x.csv", delimiter=","), array)

    def test_without_libzip(self):
        np.savez(self.folder / "t.npz", WEIGHTS)
        self.program = os.environ["ZIPMAP_WITHOUT_LIBZIP"]
        self.assert_refuses("t.npz", "t.npz: this zipmap was built without libzip")


class Npz(InputCase):
    def write(self, content):
        (self.folder / "t.npz").write_bytes(content)

    def test_stored_and_compressed(self):
        arrays = {
            "weights": WEIGHTS,
            "swapped": WEIGHTS.astype(">i8").copy("F"),
            "a/b:c é": np.array(True),
            "empty": np.zeros((0, 3)),
            "weights.npy": np.ones(2),
        }
        for save in [np.savez, np.savez_compressed]:
            save(self.folder / "t.npz", **arrays)
            for name, array in arrays.items():
                self.assert_reads(f"t.npz:{name}", array)
            self.assert_reads("t.npz:swapped.npy", arrays["swapped"])
            self.assert_refuses("t.npz", "several arrays.* " + ", ".join(arrays) + "\n")
            self.assert_refuses("t.npz:wieghts", "t.npz: it has no array 'wieghts', only weights, ")
            self.assertIn("x: i64", self.zipmap("explain", "x", "x=t.npz:swapped").stdout)
            save(self.folder / "t.npz", WEIGHTS)
            self.assert_reads("t.npz", WEIGHTS)

    def test_an_archive_that_a_person_made(self):
        extras = {"d/": "", "d/notes.txt": "?", "__MACOSX/d/._w.npy": "?", "bare": npy(WEIGHTS + 1)}
        self.write(archive({"d/w.npy": npy(WEIGHTS), **extras}))
        self.assert_reads("t.npz", WEIGHTS)
        self.assert_reads("t.npz:bare", WEIGHTS + 1)
        self.assert_refuses("t.npz:d/notes.txt", "not a .npy file")
        for members in [{}, extras]:
            self.write(archive(members))
            self.assert_refuses("t.npz", "holds no .npy file")

    def test_a_long_list_of_names(self):
        self.write(archive({f"\r{i}.npy": "" for i in range(1000)}))
        self.assert_refuses("t.npz", r"one of \?0, \?1, .* and 9\d\d more\n")

    def test_colons_in_paths(self):
        (self.folder / "12:30").mkdir()
        np.savez(self.folder / "12:30/a:b.npz", w=WEIGHTS, v=WEIGHTS + 1)
        self.assert_reads("12:30/a:b.npz:w", WEIGHTS)
        (self.folder / "12:30/a:b.npz:w").write_bytes(npy(WEIGHTS + 2))
        self.assert_reads("12:30/a:b.npz:w", WEIGHTS + 2)
        self.assert_refuses("12:30/a:b.npz:w:x", "not a .npz file, so it has no array 'x'")
        self.assert_refuses("none.npz:w", "none.npz:w: cannot open")

    def test_zip64(self):
        for method in METHODS:
            self.write(as_zip64(archive({"w.npy": npy(WEIGHTS)}, method)))
            self.assert_reads("t.npz:w", WEIGHTS)

    def test_false_sizes_allocate_nothing(self):
        huge = {"w.npy": with_header("<f8", (2**47,), bytes(100))}
        for method in METHODS:
            for claims in [{}, {"file_size": 2**50 + 128}, {"compress_size": 2**50}]:
                self.write(archive(huge, method, **claims))
                self.assert_refuses("t.npz", "truncated|cannot unpack")
            self.write(archive({"w.npy": npy(WEIGHTS) + bytes(1 << 20)}, method))
            self.assert_refuses("t.npz", "more data than its header")
        self.write(as_zip64(archive(huge), entries=2**50))
        self.assert_refuses("t.npz", "damaged")

    def test_damage(self):
        for method in METHODS:
            whole = archive({"w.npy": npy(WEIGHTS)}, method)
            self.write(whole[:-30])
            self.assert_refuses("t.npz", "damaged or truncated")
            self.write(whole[:2000] + b"oops" + whole[2004:])
            self.assert_refuses("t.npz", "cannot unpack|more data")
            self.write(archive({"w.npy": npy(WEIGHTS)}, method, CRC=1))
            self.assert_refuses("t.npz", "cannot unpack: CRC error")
        self.write(archive({"w.npy": npy(WEIGHTS)}, flag_bits=1))
        self.assert_refuses("t.npz", "cannot unpack: No password")


class Progress(CommandCase):
    EXPRESSION = "e = exp(x*k - max(x)); e / sum(e), sum(sin(x), axis=0), max(x, axis=1)"

    def setUp(self):
        super().setUp()
        np.save(self.folder / "x.npy", np.random.default_rng(2).random((2000, 2000), "f4"))
        os.mkfifo(self.folder / "k")

    def run_late(self, ends, threads):
        """Holds an input back for a second, so that all of the run comes after that. Gives what
        the command wrote to the second of `ends`, and its outputs."""
        words = ["eval", self.EXPRESSION, "x=x.npy", "k=k", "-o", "a", "-o", "b", "-o", "c"]
        command = [self.program, *words, "--threads", str(threads)]
        shown = b""
        with subprocess.Popen(command, cwd=self.folder, stderr=ends[1]) as process:
            os.close(ends[1])
            with (self.folder / "k").open("wb") as pipe:
                time.sleep(1)
                pipe.write(npy(np.array(2, "f4")))
            with contextlib.suppress(OSError):  # which is how a terminal ends
                while piece := os.read(ends[0], 4096):
                    shown += piece
        os.close(ends[0])
        self.assertEqual(process.returncode, 0, shown)
        return shown.decode(), [(self.folder / name).read_bytes() for name in "abc"]

    def test_only_a_terminal_sees_it_and_the_bits_are_the_same(self):
        shown, wanted = self.run_late(os.pipe(), 2)
        self.assertEqual(shown, "")
        for threads in [1, 3]:
            shown, outputs = self.run_late(pty.openpty(), threads)
            self.assertTrue(outputs == wanted)
            steps = [int(step) for step in re.findall(r"\rzipmap: computing (\d+)%", shown)]
            self.assertEqual((steps, steps[0], steps[-1]), (sorted(steps), 0, 100))
            self.assertGreater(len(set(steps)), 50)
            self.assertRegex(shown, r"\rzipmap: saving, \d+ s *\r +\r\Z")

    def test_a_short_run_shows_none(self):
        screen, terminal = pty.openpty()
        start = time.monotonic()
        command = [self.program, "eval", "1", "-o", "a"]
        subprocess.run(command, cwd=self.folder, stderr=terminal, check=True)
        took_a_second = time.monotonic() - start >= 1
        os.write(terminal, b"$")
        self.assertTrue(os.read(screen, 1) == b"$" or took_a_second)
        os.close(screen)
        os.close(terminal)


if __name__ == "__main__":
    unittest.main()
