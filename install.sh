#!/usr/bin/env bash
# Keep to what macOS's bash 3.2 and BSD tools have.
set -eu

usage() {
    cat <<'TEXT'
Usage: install.sh [--link] [--dev] [--start | --manifest FILE | --test [PYTEST ARGUMENTS]]

Installs Disco-Bus in .venv beside this script, at the versions in constraints.txt.
It is safe to run again, and installs nothing when nothing has changed.

  --start  then run the bus with your config, or else the example agents, and print a ping to try
  --test   install every extra, then run the tests; what follows goes to pytest, run in the checkout
  --manifest FILE
           install as this JSON file says, check an exchange, and print one JSON result
  --dev    install every extra
  --link   also link disco-bus into ~/.local/bin
  --help   print this

PYTHON names the interpreter for a new .venv. It must be 3.11 or later.
TEXT
}

fail() {
    printf 'Error: %s\n' "$1" >&2
    cause=$1
    exit "${2:-1}"
}

# An unattended run ends in one JSON result on the real stdout, even if no Python can be found to write it.
print_result() {
    status=$?
    if [ -z "$result" ]; then
        cause=$(printf '%s' "$cause" | LC_ALL=C tr '\000-\037' ' ' | LC_ALL=C sed 's/[\\"]/\\&/g')
        result="{\"ok\": false, \"error\": \"$cause\"}"
        [ "$status" != 0 ] || status=1
    fi
    printf '%s\n' "$result" >&3
    exit "$status"
}

# Sets base to the first suitable interpreter. Debian ships ensurepip apart from Python, and a venv needs it.
find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.11 python3.12 python3.13 python3.14 python3.15 python
    fi
    for candidate in "$@"; do
        if "$candidate" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            base=$candidate
            return
        fi
    done
    fail "Python 3.11 or later, with its venv module, was not found (tried: $*).
On Debian or Ubuntu: sudo apt-get install python3 python3-venv. On macOS: brew install python."
}

# A venv holds absolute paths, so one that was moved, or whose Python is gone, is made anew.
make_venv() {
    if "$python" -P -c 'import pip' 2>/dev/null && [ "$(cat "$venv/made-in" 2>/dev/null || echo "$root")" = "$root" ]; then
        return
    fi
    find_python
    echo "Making $venv"
    if [ -f "$venv/pyvenv.cfg" ]; then
        "$base" -m venv --clear "$venv"
    else
        "$base" -m venv "$venv"
    fi
}

pip_install() {
    (cd "$root" && "$python" -P -m pip install --quiet --disable-pip-version-check -c constraints.txt "$@") ||
        fail "pip could not install Disco-Bus; its reason is above. Running this again takes up where it stopped."
}

install_package() {
    inputs=$(cat "$root/pyproject.toml" "$root/constraints.txt" "$root/disco_bus/version.py" | cksum)
    case $(cat "$venv/installed" 2>/dev/null || true) in
        "$inputs $wanted" | "$inputs all") [ -x "$program" ] && return ;;
    esac
    target=.${wanted%'[]'}
    if [ "$wanted" = core ]; then
        target='.[a2a,mcp,nats,postgres]'
    elif [ "$wanted" = all ]; then
        target=$("$python" -P -c '
import sys, tomllib
print(".[%s]" % ",".join(e for e in tomllib.load(sys.stdin.buffer)["project"]["optional-dependencies"] if e != "peers"))' <"$root/pyproject.toml")
    fi
    echo "Installing Disco-Bus and its libraries"
    rm -f "$venv/installed"
    echo "$root" >"$venv/made-in"
    # pip's own build environment would not follow the pins.
    pip_install hatchling editables
    pip_install --no-build-isolation --editable "$target"
    # pip compiles the libraries but not a checkout, and where Python may not cache it every command would be slower.
    "$python" -P -m compileall -q "$root/disco_bus"
    echo "$inputs $wanted" >"$venv/installed"
}

link_program() {
    folder=$HOME/.local/bin
    if [ -e "$folder/disco-bus" ] && [ ! -L "$folder/disco-bus" ]; then
        fail "$folder/disco-bus exists and is not a link. Move it away, then run this again."
    fi
    mkdir -p "$folder"
    ln -sfn "$program" "$folder/disco-bus"
    echo "Linked $folder/disco-bus"
    case :$PATH: in
        *:"$folder":*) ;;
        *) printf '%s\n\n  %s\n\n' "That folder is not on your PATH. Put this in your shell's profile:" \
            "export PATH=\"\$HOME/.local/bin:\$PATH\"" ;;
    esac
}

start_watcher() {
    exec "$python" -P - "$root" "$program" <<'PYTHON'
import os, shlex, sys
from pathlib import Path

from disco_bus.schema.config import find_config
from disco_bus.model.home import Home
from disco_bus.model.errors import SetupError

root, program, home = Path(sys.argv[1]), sys.argv[2], Home()
try:
    own = find_config(None, home) or next(root.glob("config.json"), None)
except SetupError as error:
    sys.exit(f"Error: {error}")
if own:  # Its agents may be at work, so the trial leaves their mail alone.
    trial = ["ping operator hello 'Is this thing on?' --note --as operator", "inbox --as operator"]
else:
    trial = ["ping agent-b hello 'Are you there?' --as agent-a", "read --as agent-b"]
# The other terminal may not have the variable that chose this home.
chosen = os.environ.get("DISCO_BUS_HOME") or os.environ.get("XDG_DATA_HOME")
prefix = ["env", f"DISCO_BUS_HOME={home.path}"] if chosen else []
print("Starting the bus; Ctrl-C stops it. In another terminal, try:\n")
for arguments in trial:
    print(f"  {shlex.join([*prefix, program])} {arguments}")
print(flush=True)
os.execv(program, [program, "watch", "--config", own or root / "config.example.json"])
PYTHON
}

read_manifest() {
    if "$python" -P -c '' 2>/dev/null; then base=$python; else find_python; fi
    extras=$(PYTHONPATH=$root "$base" -BPm disco_bus.installer.preflight "$manifest" "$root/pyproject.toml") ||
        fail "$extras"
    [ "$wanted" = all ] || wanted=$extras
}

# Before any option can be refused, see whether the refusal must be JSON.
action=none wanted=core link=no manifest='' result='' cause='The install stopped; its reason is on stderr.'
for option in "$@"; do
    case $option in
        -h | --help) action=none && break ;;
        --test) break ;;
        --manifest | --manifest=*) action=manifest ;;
    esac
done
if [ "$action" = manifest ]; then
    exec 3>&1 1>&2 </dev/null
    trap print_result EXIT
    export PIP_NO_INPUT=1
fi
while [ $# -gt 0 ]; do
    option=$1
    shift
    case $option in
        --start)
            [ "$action" != manifest ] || fail 'With --manifest, put "start": true in the file.' 2
            action=start
            ;;
        --manifest=*) manifest=${option#*=} ;;
        --manifest)
            [ $# -gt 0 ] || fail "--manifest needs a file." 2
            manifest=$1
            shift
            ;;
        --test)
            [ "$action" = none ] || fail "Give only one of --start, --manifest and --test." 2
            action=tests wanted=all
            break
            ;;
        --dev) wanted=all ;;
        --link) link=yes ;;
        -h | --help) usage && exit ;;
        *) fail "Unknown option '$option'. --help lists the options." 2 ;;
    esac
done

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
venv=$root/.venv
python=$venv/bin/python
program=$venv/bin/disco-bus
[ -f "$root/constraints.txt" ] || fail "Run the install.sh that is in a Disco-Bus checkout, not a copy or a link."

[ "$action" != manifest ] || read_manifest
make_venv
install_package
[ "$link" = no ] || link_program
case $action in
    start) start_watcher ;;
    manifest) result=$("$python" -P -m disco_bus.installer "$manifest" "$root" 3>&-) ;;
    tests) cd "$root" && exec "$python" -m pytest -n 4 -ra "$@" ;;
    none)
        "$python" -P -c '
import shlex, sys
print("Disco-Bus is installed. See an exchange on a throwaway bus, or start your own:\n")
print(" ", shlex.quote(sys.argv[1]), "demo")
print(" ", shlex.quote(sys.argv[2]), "--start")' "$program" "$root/install.sh"
        ;;
esac
