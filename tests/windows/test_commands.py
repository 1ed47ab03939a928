import json
import shutil
import struct
import time
import unittest

from wine import (
    BUILD,
    CHECKOUT,
    DOCUMENTS,
    DRIVE,
    INSTALLED,
    attnlab,
    install,
    linux_program,
    newest,
    on_windows,
    output,
    run,
    start,
    windows_program,
)

SENTENCES = {
    "zh-en-attention": "我喜歡吃洋蔥。",
    "zh-en-transformer": "他昨天在图书馆看了一本很有意思的书。",
    "en-fr-attention": "She doesn't like green apples.",
    "en-fr-transformer": "We will meet at the station tomorrow morning.",
    "en-zh-transformer": "I have never been to Beijing.",
    "tiny-gpt": "Tom wants to go home, but Mary wants to stay here a little longer. " * 4,
    "tiny-bert": "The cat sat on the [MASK]. 猫坐在垫子上。",
}
OLD_PROCESSOR = ("qemu-x86_64", "-cpu", "core2duo")


def numbers_in(trace):
    for head in trace["attention"]:
        yield from (weight for row in head["weights"] for weight in row)


class Commands(unittest.TestCase):
    def setUp(self):
        windows_program()

    def check_traces(self, run_on_windows, models):
        for model in models:
            with self.subTest(model):
                command = ("trace", "--model", model, "--text", SENTENCES[model])
                ours = json.loads(run_on_windows(*command))
                linux = json.loads(output(linux_program(), *command))
                self.assertEqual(ours["ids"], linux["ids"])
                self.assertEqual(ours.get("output"), linux.get("output"))
                pairs = zip(numbers_in(ours), numbers_in(linux), strict=True)
                difference = max(abs(a - b) for a, b in pairs)
                print(f"{model} differs by {difference:.1e}")
                self.assertLess(difference, 1e-5)

    def test_core_tests_pass(self):
        tests = BUILD / "attnlab" / "core_tests.exe"
        result = run("wine", tests, cwd=CHECKOUT, WINEPATH=on_windows(INSTALLED))
        self.assertEqual(result.returncode, 0, result.stdout.decode(errors="replace"))
        print(result.stdout.decode().strip().splitlines()[-1])

    def test_traces_agree_with_linux(self):
        self.check_traces(attnlab, SENTENCES)

    def test_a_processor_without_avx2_runs_it(self):
        def emulated(*arguments):
            loader = "/usr/lib/wine/wine64"  # Which would start itself again, out of the emulator.
            return output(
                *OLD_PROCESSOR, loader, windows_program(), *arguments, WINELOADERNOEXEC="1"
            )

        self.check_traces(emulated, ["zh-en-transformer", "tiny-gpt"])
        emulated("export", "--step", "attention/context", "-o", "old.png")
        self.assertGreater((DOCUMENTS / "old.png").stat().st_size, 10_000)

    def test_only_the_command_line_has_a_console(self):
        def subsystem(name):
            program = (INSTALLED / name).read_bytes()
            header = struct.unpack_from("<I", program, 0x3C)[0]
            return {2: "window", 3: "console"}[struct.unpack_from("<H", program, header + 92)[0]]

        self.assertEqual(subsystem("attnlab.exe"), "console")
        self.assertEqual(subsystem("Attention Lab.exe"), "window")

    def test_paths_may_hold_chinese_and_spaces(self):
        model = DOCUMENTS / "我的 模型"
        shutil.copytree(CHECKOUT / "resources/models/tiny-bert", model)
        figure = DOCUMENTS / "第 一 头.csv"
        view = ("export", "--view", "heatmap")
        attnlab(*view, "--model", on_windows(model), "--text", "猫", "-o", on_windows(figure))
        self.assertIn("猫", figure.read_text())

        (DOCUMENTS / "表 格.csv").write_bytes(",天,地\n天,0.25,0.75\n地,1,0\n".encode("gbk"))
        attnlab(*view, "--from", "表 格.csv", "--encoding", "gbk", "-o", figure.name)
        self.assertIn("地", figure.read_text())

    def test_standard_input_is_read_as_bytes(self):
        # One of this character's two bytes is Ctrl+Z, at which Windows ends a text stream.
        lines = "我会。\r\n好。\r\n".encode("utf-16")
        self.assertIn(b"\x1a", lines)
        command = ("translate", "--model", "zh-en-transformer", "--input", "-")
        linux = output(linux_program(), *command, given=lines)
        self.assertEqual(attnlab(*command, given=lines), linux)

    def test_a_deck_has_the_text_that_linux_gives(self):
        deck = ("export", "--lesson", "attention", "--lang", "zh", "-o")
        attnlab(*deck, "讲 稿.pdf")
        output(linux_program(), *deck, "linux.pdf")
        ours, linux = (output("pdftotext", "-raw", f, "-") for f in ("讲 稿.pdf", "linux.pdf"))
        self.assertIn("注意力", ours)
        fonts = output("pdffonts", "讲 稿.pdf").splitlines()[2:]
        chinese = {line.split()[0] for line in fonts if "CJK" in line}
        self.assertEqual(chinese, {"NotoSansCJKsc-Regular", "NotoSansCJKsc-Bold"})
        self.assertEqual("".join(ours.split()), "".join(linux.split()))

    def test_a_file_that_another_program_holds_is_kept_and_then_replaced(self):
        figure = DOCUMENTS / "held.svg"
        figure.write_text("old")
        export = ("export", "--step", "attention/context", "-o", figure.name)
        with start("wine", "cmd", "/c", f"pause >>{figure.name}") as holder:
            while figure.read_text() == "old" and holder.poll() is None:
                time.sleep(0.1)
            held = figure.read_bytes()
            refused = run("wine", windows_program(), *export)
            self.assertIn("held.svg is open in another program", refused.stderr.decode())
            self.assertEqual(figure.read_bytes(), held)
            self.assertEqual(list(DOCUMENTS.glob("held*")), [figure])
        attnlab(*export)
        self.assertIn("<svg", figure.read_text())

    def test_the_zip_runs_where_it_is_unpacked(self):
        shutil.unpack_archive(newest(BUILD, "*-windows.zip"), DRIVE / "U 盘")
        program = newest(DRIVE / "U 盘", "*") / "attnlab.exe"
        output("wine", program, "export", "--lesson", "overview", "-o", "zip.pptx")
        self.assertEqual((DOCUMENTS / "zip.pptx").read_bytes()[:2], b"PK")

    def test_uninstalling_leaves_only_the_users_files(self):
        folder = DRIVE / "另一份"
        self.addCleanup(install, INSTALLED)
        self.assertEqual(install(folder), 0)
        lecture = folder / "share" / "mine.attnlab"
        lecture.write_text("{}")
        self.assertEqual(install(folder), 0)
        uninstaller = folder / "Uninstall Attention Lab.exe"
        output("wine", uninstaller, "/S", f"_?={on_windows(folder)}")
        left = {path for path in folder.rglob("*") if path != uninstaller}
        self.assertEqual(left, {lecture, lecture.parent})
        self.assertNotEqual(
            run("wine", "reg", "query", r"HKCU\Software\Classes\.attnlab").returncode, 0
        )
