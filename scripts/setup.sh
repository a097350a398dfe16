# Brings .venv and the built client up to date. Sourced by ./run and ./check, from the top of the checkout.
# A step that succeeds leaves a stamp, a checksum of its inputs, and is skipped while they stay the same.

. scripts/system.sh

stamps=.venv/stamps

checksum() { find "$@" -name node_modules -prune -o -type f -exec cksum {} + | LC_ALL=C sort | cksum; }
is_stamped() { [ "$(cat "$stamps/$1" 2>/dev/null)" = "$2" ]; }
stamp() { mkdir -p "$stamps" && printf '%s\n' "$2" >"$stamps/$1"; }
unstamp() { rm -f "$stamps/$1"; }

ensure_venv() {
  # The scripts in a virtual environment hold its path, so a moved or copied checkout needs a new one.
  if [ -e "$stamps/place" ] && ! is_stamped place "$(pwd -P)"; then rm -rf .venv; fi
  if ! [ -x .venv/bin/pip ] || ! is_recent_python .venv/bin/python; then
    provide Python find_python || fail "Dropleaf needs Python 3.11 or newer. Install it, or set PYTHON to its path."
    provide venv has_venv_module || fail "$python has no venv module. Install it (python3-venv on Debian and Ubuntu)."
    say "Making .venv with $("$python" --version)."
    "$python" -m venv --clear .venv
  fi
  stamp place "$(pwd -P)"
}

# ensure_python_packages run|dev
ensure_python_packages() {
  local inputs
  ensure_venv
  inputs=$(checksum pyproject.toml requirements)
  # The development set holds all of the other.
  if [ -x .venv/bin/dropleaf ] && { is_stamped "python-$1" "$inputs" || is_stamped python-dev "$inputs"; }; then
    return
  fi
  say "Installing Python packages from requirements/$1.txt."
  unstamp python-run
  unstamp python-dev
  local install=(.venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps)
  "${install[@]}" -r "requirements/$1.txt" >&2
  DROPLEAF_SKIP_CLIENT_BUILD=1 "${install[@]}" --no-build-isolation --editable . >&2
  compile_sources
  stamp "python-$1" "$inputs"
}

# Python does this as it goes, unless PYTHONDONTWRITEBYTECODE is set, as in many containers. Then every start would.
compile_sources() { .venv/bin/python -m compileall -q server plugins rules >&2 || true; }

ensure_node_packages() {
  local inputs
  provide Node.js has_node || fail "Dropleaf needs Node.js 18 or newer, with npm. Install it: https://nodejs.org"
  inputs=$(checksum web_client/package.json web_client/package-lock.json)
  if [ -d web_client/node_modules ] && is_stamped node "$inputs"; then return; fi
  say "Installing the client's packages."
  unstamp node
  (cd web_client && npm ci --include=dev --prefer-offline --no-audit --no-fund --loglevel=error >&2)
  stamp node "$inputs"
}

ensure_client() {
  local inputs
  inputs=$(checksum web_client)
  if [ -f server/dropleaf/static/index.html ] && is_stamped client "$inputs"; then return; fi
  ensure_node_packages
  say "Building the client."
  unstamp client
  (cd web_client && npm run --silent build >&2)
  stamp client "$inputs"
}
