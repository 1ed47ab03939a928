"""Drives the window with real keys. The autosave tells where it is; screenshots, how it looks."""

import json
import re
import shutil
import subprocess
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
    on_windows,
    output,
    restart,
    run,
    start,
    windows_program,
)

SCREENSHOTS = BUILD / "screenshots"


def wait_for(answer):
    for _ in range(300):
        if found := answer():
            return found
        time.sleep(0.2)
    raise TimeoutError(answer)


def window_named(pattern):
    found = run("xdotool", "search", "--onlyvisible", "--name", pattern).stdout.split()
    return found[-1].decode() if found else None


def autosave_folder():
    return DRIVE / "users/root/AppData/Local/attnlab/attnlab"


def autosaved():
    places = list(autosave_folder().glob("autosave-*.json"))
    return json.loads(places[0].read_text()) if places else {}


def opening_command(file):
    """As Explorer finds it. Wine's own shell doesn't read a user's file types."""

    def default_of(key):
        output("wine", "reg", "export", rf"HKCU\Software\Classes\{key}", "key.reg", "/y")
        exported = (DOCUMENTS / "key.reg").read_text(encoding="utf-16")
        return json.loads(re.search(r"^@=(.*)", exported, re.MULTILINE)[1])

    command = default_of(default_of(file.suffix) + r"\shell\open\command")
    return re.findall(r'"(.*?)"', command.replace("%1", on_windows(file)))


def screenshot(window, name):
    time.sleep(1.5)  # The transition.
    output("import", "-window", window, SCREENSHOTS / f"{name}.png")


class Window(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        windows_program()
        SCREENSHOTS.mkdir(exist_ok=True)
        manager = cls.enterClassContext(subprocess.Popen(["openbox"]))
        cls.addClassCleanup(manager.terminate)

    def setUp(self):
        shutil.rmtree(autosave_folder(), ignore_errors=True)

    def open(self, *command):
        program = self.enterContext(start("wine", *command))
        self.addCleanup(run, "wine", "taskkill", "/f", "/im", "Attention Lab.exe")
        window = wait_for(lambda: window_named("Attention Lab"))
        output("xdotool", "windowactivate", "--sync", window)
        return program, window

    def test_it_goes_through_a_lesson(self):
        lesson = [line.split()[0] for line in attnlab("steps").splitlines()]
        lesson = [step for step in lesson if step.startswith("attention/")]
        for language in ("en", "zh"):
            autosave_folder().mkdir(parents=True, exist_ok=True)
            place = {"scene": {"step": lesson[0]}, "chinese": language == "zh"}
            (autosave_folder() / "autosave-1.json").write_text(json.dumps(place))
            program, window = self.open(INSTALLED / "Attention Lab.exe")
            seen = []
            while (step := autosaved()["scene"]["step"]) in lesson:
                if step not in seen:
                    seen.append(step)
                    screenshot(window, f"{language}-{len(seen):02}")
                before = autosaved()
                output("xdotool", "key", "Next")
                wait_for(lambda b=before: autosaved() != b)
            self.assertEqual(seen, lesson)
            output("xdotool", "key", "ctrl+q")
            self.assertEqual(program.wait(60), 0)

    def test_a_lecture_opens_by_its_file_type_and_is_saved_in_place(self):
        lecture = DOCUMENTS / "第 一 讲.attnlab"
        shutil.copy(CHECKOUT / "resources/lectures/twenty-minutes.zh.attnlab", lecture)
        slides = len(json.loads(lecture.read_text())["slides"])
        _, window = self.open(*opening_command(lecture))
        wait_for(lambda: autosaved().get("lecture", "").endswith(lecture.name))
        screenshot(window, "lecture")
        output("xdotool", "key", "ctrl+m", "sleep", "1", "key", "ctrl+s")
        wait_for(lambda: len(json.loads(lecture.read_text())["slides"]) == slides + 1)
        self.assertNotEqual(install(INSTALLED), 0, "It was installed over a running program.")

    def test_a_model_is_trained_again_while_the_window_shows_it(self):
        train = ("train", "--task", "reverse", "-o", "正在 训练", "--overwrite")
        weights = DOCUMENTS / "正在 训练" / "model.safetensors"
        attnlab(*train, "--seed", "1")
        before = weights.read_bytes()
        _, window = self.open(INSTALLED / "Attention Lab.exe", "正在 训练")
        wait_for(lambda: "正在 训练" in autosaved().get("scene", {}).get("model", ""))
        screenshot(window, "own-model")
        attnlab(*train, "--seed", "2")
        self.assertNotEqual(weights.read_bytes(), before)

    def test_it_doubles_on_a_dense_screen(self):
        def width_at(dpi):
            desktop = (r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD")
            output("wine", "reg", "add", *desktop, "/d", str(dpi), "/f")
            restart()
            shutil.rmtree(autosave_folder(), ignore_errors=True)
            program, window = self.open(INSTALLED / "Attention Lab.exe", "--lang", "zh")
            screenshot(window, f"{dpi}-dpi")
            size = output("xdotool", "getwindowgeometry", window).split()[-1]
            output("xdotool", "key", "ctrl+q")
            program.wait(60)
            return int(size.split("x")[0])

        self.assertEqual(width_at(192), 2 * width_at(96))
