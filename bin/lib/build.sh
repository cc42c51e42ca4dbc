# shellcheck shell=bash disable=SC2154 # `root` is the caller's, and `java` is from launch.sh
# Builds what is missing or stale in a checkout.

maven=${MVN:-mvn}
# shellcheck disable=SC2034 # check_java names it
java_package=default-jdk-headless

# Sets `artifact` and `sources` for a module.
describe() {
  local upstream module
  artifact=$root/$1/target/quarkus-app/quarkus-run.jar
  case $1 in
    cli) upstream=(engine) artifact=$root/cli/target/assay-cli.jar ;;
    worker-svc) upstream=(engine) ;;
    master-svc) upstream=(engine metadata) ;;
    monitor-svc) upstream=(metadata) ;;
    ui-bff) upstream=() ;;
  esac
  sources=("$root/pom.xml")
  for module in proto runtime ${upstream[@]+"${upstream[@]}"} "$1"; do
    sources+=("$root/$module/pom.xml" "$root/$module/src/main")
  done
  [[ $1 != ui-bff ]] || sources+=("$root/ui-bff/web/"*)
}

# Folders count as well as files, since a folder's date is the only trace of a deletion. The web app's src does not,
# because the build itself writes gen there.
is_outdated() {
  [[ -f $artifact ]] || return 0
  [[ ${ASSAY_REBUILD:-} != never ]] || return 1
  [[ -n $(find "${sources[@]}" \( -name node_modules -o -name dist -o -name gen -o -name test-results \) -prune \
    -o -newer "$artifact" ! -path '*/ui-bff/web/src' -print -quit 2>/dev/null) ]]
}

find_stale() {
  local module
  stale=()
  for module; do
    describe "$module"
    if is_outdated; then stale+=("$module"); fi
  done
}

# Each of these prints the version of a tool, or fails with what is wrong and the remedy.
check_jdk() {
  local compiler
  check_java >/dev/null || { check_java; return; }
  compiler=$("$java" --list-modules 2>/dev/null | grep '^jdk.compiler@') && echo "${compiler#*@}" && return
  echo "$java has no compiler. Install a JDK (on Debian or Ubuntu: apt-get install $java_package), or set JAVA_HOME"
  return 1
}

check_maven() {
  local advice="Install Maven 3.8 or later (on Debian or Ubuntu: apt-get install maven), or set MVN"
  if ! command -v "$maven" >/dev/null; then
    echo "there is no $maven on the PATH. $advice"
  elif ! check_java >/dev/null; then
    command -v "$maven" && return
  elif [[ ! $("$maven" -B --version 2>&1) =~ Maven\ (([0-9]+)\.([0-9]+)[0-9.]*) ]]; then
    echo "'$maven --version' fails. $advice"
  elif ((BASH_REMATCH[2] * 100 + BASH_REMATCH[3] < 308)); then
    echo "$maven is version ${BASH_REMATCH[1]}. $advice"
  else
    echo "${BASH_REMATCH[1]}" && return
  fi
  return 1
}

check_node() {
  local advice="The web app's build needs Node.js 20.19 or later, with npm: see https://nodejs.org"
  if [[ ! $(node --version 2>/dev/null) =~ v(([0-9]+)\.([0-9]+)[0-9.]*) ]]; then
    echo "there is no node on the PATH. $advice"
  elif ((BASH_REMATCH[2] * 1000 + BASH_REMATCH[3] < 20019)); then
    echo "node is version ${BASH_REMATCH[1]}. $advice"
  elif ! command -v npm >/dev/null; then
    echo "there is no npm on the PATH. $advice"
  else
    echo "${BASH_REMATCH[1]}" && return
  fi
  return 1
}

check_checkout() {
  [[ -w $root/target || (! -e $root/target && -w $root) ]] && echo "$root" && return
  echo "Assay must be built first, and this user cannot write to $root. Build it as its owner, or clone it again"
  return 1
}

# Maven and npm keep their downloads in the home folder. Maven reads it from passwd, where a service's user has none.
find_home() {
  home_flags=()
  if [[ ! -w ${HOME:-} ]]; then
    export HOME=$root/target/home
    mkdir -p "$HOME"
  fi
  if command -v getent >/dev/null && [[ ! -w $(getent passwd "$EUID" | cut -d: -f6) ]]; then
    home_flags=(-Dmaven.repo.local="$HOME/.m2/repository")
    [[ ! -f $HOME/.m2/settings.xml ]] || home_flags+=(--settings "$HOME/.m2/settings.xml")
  fi
}

# Packages the modules in `stale`. $1 says how long that takes, and the rest goes to Maven.
run_maven() {
  local log=$root/target/build.log problem
  problem=$(check_jdk) || fail "$problem"
  problem=$(check_maven) || fail "$problem"
  [[ ${stale[*]} != *ui-bff* ]] || problem=$(check_node) || fail "$problem"
  find_home
  echo "Building ${stale[*]}. $1; the log is $log" >&2
  # What is built gets this date, so that a file saved during the build counts as newer.
  touch "$root/target/build.started"
  if ! (cd "$root" && IFS=, && "$maven" -B "${@:2}" ${home_flags[@]+"${home_flags[@]}"} -Dmaven.test.skip=true \
    -pl "${stale[*]}" -am package) </dev/null 2>&1 9>&- | tee "$log" | while IFS= read -r line; do
    if [[ $line =~ Building\ (assay-[a-z-]+).*(\[[0-9]+/[0-9]+\]) ]]; then
      echo "  ${BASH_REMATCH[2]} ${BASH_REMATCH[1]}" >&2
    fi
  done; then
    grep -m 20 -E 'ERROR|^Error' "$log" >&2 || tail -n 20 "$log" >&2
    fail "the build failed; see $log"
  fi
}

compile() {
  local module
  # Another build may have done the work while this one waited.
  find_stale "$@"
  ((${#stale[@]})) || return 0
  run_maven "A first build takes a few minutes" -T 2
  for module in "${stale[@]}"; do
    describe "$module"
    touch -r "$root/target/build.started" "$artifact"
  done
}

# Runs a command under the build's lock, if anything is in `stale`.
build_stale() {
  local problem
  ((${#stale[@]})) || return 0
  problem=$(check_checkout) || fail "$problem"
  mkdir -p "$root/target"
  with_lock "$root/target/build.lock" "$@"
}

build() {
  find_stale "$@"
  build_stale compile "$@"
}

# Prints a line of `assay doctor`: the topic $1, by the check $2, which only the modules that follow need.
finding() {
  local state=ok text
  if ! text=$("$2"); then
    find_stale "${@:3}"
    if ((${#stale[@]})); then state=missing; else state=note text="Nothing needs it until a source changes: $text"; fi
  fi
  printf '%-8s %-10s %s\n' "$state" "$1" "$text"
}

# Sets `tools` to the findings on the build tools. If the command itself cannot run, it prints them and exits.
build_for_doctor() {
  local all=(cli master-svc worker-svc monitor-svc ui-bff) path
  tools=$(
    finding JDK check_jdk "${all[@]}"
    finding Maven check_maven "${all[@]}"
    finding Node.js check_node ui-bff
    finding Checkout check_checkout "${all[@]}"
  )
  if check_java >/dev/null; then
    if ! grep -Eq '^missing +(JDK|Maven|Checkout)' <<<"$tools"; then
      (build cli) && return
    else
      # A command that is out of date is better than none.
      [[ -f $root/cli/target/assay-cli.jar ]] && return
    fi
  fi
  echo "$tools"
  if path=$("$root/bin/provide" --dry-run database); then
    printf '%-8s %-10s %s\n' ok Database "$path"
  else
    printf '%-8s %-10s %s\n' note Database "no server is installed. 'assay up' tries to fetch one. Or else, $path"
  fi
  fail "the command cannot be built or run yet. Once it can, doctor checks the rest too"
}
