"""Builds the wheel with maturin, and adds the `wbw` executable, which maturin cannot pack too."""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import maturin

build_sdist = maturin.build_sdist


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    executable = _build_executable(maturin.get_maturin_pep517_args(config_settings))
    with TemporaryDirectory() as work:
        name = maturin.build_wheel(work, config_settings)
        _run_wheel_tool("unpack", Path(work, name), work)
        package = "-".join(name.split("-")[:2])
        scripts = Path(work, package, f"{package}.data", "scripts")
        scripts.mkdir(parents=True)
        shutil.copy(executable, scripts)
        _run_wheel_tool("pack", Path(work, package), wheel_directory)
    return name


def _build_executable(maturin_arguments: list[str]) -> str:
    """Builds it as maturin will the library, so that the two share all that is compiled."""
    if not shutil.which("cargo"):
        sys.exit("Building wbw needs Rust, from https://rustup.rs. A released wheel does not.")
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target", action="append", default=[])
    parser.add_argument("--config", action="append", default=[])
    options, others = parser.parse_known_args(maturin_arguments)
    command = [
        *("cargo", "build", "--package=wbw", "--package=wbw-python", "--bin=wbw"),
        "--message-format=json-render-diagnostics",
        f"--manifest-path={maturin.get_config().get('manifest-path', 'Cargo.toml')}",
        f"--profile={options.profile}",
        *(f"--target={target}" for target in options.target),
        *(f"--config={setting}" for setting in options.config),
        *(flag for flag in others if flag in ("--frozen", "--locked", "--offline")),
    ]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    messages = map(json.loads, output.splitlines())
    executable: str = next(it["executable"] for it in messages if it.get("executable"))
    return executable


def _run_wheel_tool(action: str, source: Path, destination: str) -> None:
    subprocess.run([sys.executable, "-m", "wheel", action, source, "-d", destination], check=True)
