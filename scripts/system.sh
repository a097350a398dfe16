# Finds or installs the programs that Dropleaf needs. Sourced by setup.sh. Keep to bash 3.2, which macOS ships.

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

package_manager() {
  local manager
  for manager in apt-get dnf pacman apk brew; do
    if has "$manager"; then echo "$manager"; return; fi
  done
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif ! has sudo; then
    say "That needs root, and there is no sudo."
    return 1
  elif [ -t 0 ]; then
    sudo "$@"
  else
    sudo -n "$@" # Nobody is there to type a password.
  fi
}

install_packages() {
  case "$(package_manager)" in
    apt-get)
      if [ -z "${apt_updated:-}" ]; then as_root apt-get update -qq || true; fi
      apt_updated=yes
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
      ;;
    dnf) as_root dnf install -y "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    apk) as_root apk add "$@" ;;
    brew) brew install "$@" ;;
  esac >&2
}

# The packages that supply a need: alternatives, one a line, best first.
packages_for() {
  case "$1:$(package_manager)" in
    Python:apt-get) printf '%s\n' "python3 python3-venv" "python3.11 python3.11-venv" ;;
    Python:dnf) printf '%s\n' python3 python3.12 python3.11 ;;
    Python:apk) echo python3 ;;
    Python:*) echo python ;;
    venv:apt-get) printf '%s\n' "$("$python" -c 'import sys; print("python3.%d-venv" % sys.version_info[1])')" python3-venv ;;
    Node.js:brew) echo node ;;
    Node.js:*) echo "nodejs npm" ;;
    Redis:apt-get) printf '%s\n' redis-server valkey-server ;;
    Redis:*) printf '%s\n' redis valkey ;;
    Chromium:apt-get) printf '%s\n' chromium chromium-browser ;;
    Chromium:brew) echo "--cask chromium" ;;
    Chromium:*) echo chromium ;;
    nginx:apt-get) printf '%s\n' nginx-light nginx ;;
    nginx:*) echo nginx ;;
    OpenSSL:*) echo openssl ;;
  esac
}

# provide NEED TEST: installs packages for NEED until the command TEST succeeds, and fails if it never does.
provide() {
  local need=$1 test=$2 packages
  if "$test"; then return 0; fi
  if [ -z "$(package_manager)" ]; then return 1; fi
  while read -r packages <&3; do
    if [ -z "$packages" ]; then continue; fi
    say "$need is missing or too old. Installing $packages with $(package_manager)."
    # shellcheck disable=SC2086 # Several packages to a line.
    install_packages $packages 3<&- || continue
    hash -r
    if "$test"; then return 0; fi
  done 3<<<"$(packages_for "$need")"
  return 1
}

is_recent_python() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; }

# Sets $python.
find_python() {
  for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
    if is_recent_python "$python"; then return 0; fi
  done
  return 1
}

has_venv_module() { "$python" -c 'import ensurepip, venv' 2>/dev/null; }
has_node() { has npm && node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' 2>/dev/null; }
has_redis() { has redis-server || has valkey-server; }
has_chromium() { has chromium || has chromium-browser || has google-chrome; }
has_nginx() { has nginx || [ -x /usr/sbin/nginx ]; }
has_openssl() { has openssl; }
