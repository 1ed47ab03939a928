"""A fresh Wine with the Windows package installed, and the Linux package to compare it with."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = CHECKOUT / "build-windows"
SCRATCH = Path(tempfile.mkdtemp())
DRIVE = SCRATCH / "wine" / "drive_c"
INSTALLED = DRIVE / "课程 资料" / "Attention Lab"
DOCUMENTS = DRIVE / "我的 文档"
ENVIRONMENT = os.environ | {
    "WINEPREFIX": str(DRIVE.parent),
    "FONTCONFIG_FILE": str(Path(__file__).with_name("no-fonts.conf")),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
}


def newest(folder: Path, pattern: str) -> Path:
    return max(folder.glob(pattern), key=lambda path: path.stat().st_mtime)


def on_windows(path: Path) -> str:
    return "C:\\" + "\\".join(path.relative_to(DRIVE).parts)


def run(
    *command: str | Path, given: bytes = b"", cwd: Path = DOCUMENTS, **variables: str
) -> subprocess.CompletedProcess[bytes]:
    # Not pipes: those of Wine's own processes that a command starts would keep them open.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        result = subprocess.run(
            command, input=given, stdout=out, stderr=err, cwd=cwd, env=ENVIRONMENT | variables
        )
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(command, result.returncode, out.read(), err.read())


def output(*command: str | Path, given: bytes = b"", **variables: str) -> str:
    result = run(*command, given=given, cwd=DOCUMENTS, **variables)
    assert result.returncode == 0, (command, result.returncode, result.stderr.decode())
    return result.stdout.decode()


def start(*command: str | Path) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, stdin=subprocess.PIPE, cwd=DOCUMENTS, env=ENVIRONMENT)


def install(folder: Path) -> int:
    # NSIS takes the rest of its command line as the folder, unquoted.
    words = f"/D={on_windows(folder)}".split(" ")
    return run("wine", newest(BUILD, "*-setup.exe"), "/S", *words).returncode


def restart() -> None:
    for option in ("--kill", "--wait", "--persistent"):
        run("wineserver", option)


@functools.cache
def windows_program() -> Path:
    DOCUMENTS.mkdir(parents=True, exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], env=ENVIRONMENT, check=True)
    atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
    atexit.register(subprocess.run, ["wineserver", "--kill"], env=ENVIRONMENT)
    subprocess.run(["wine", "wineboot", "--init"], env=ENVIRONMENT, check=True)
    assert install(INSTALLED) == 0
    return INSTALLED / "attnlab.exe"


@functools.cache
def linux_program() -> Path:
    shutil.unpack_archive(newest(CHECKOUT / "build", "*-linux.tar.gz"), SCRATCH, filter="tar")
    return newest(SCRATCH, "*-linux") / "attnlab"


def attnlab(*arguments: str | Path, given: bytes = b"") -> str:
    return output("wine", windows_program(), *arguments, given=given)
