# shellcheck shell=bash disable=SC2154 # `root` is the caller's, and the rest is from build.sh
# Builds the native executables that are missing or stale in a checkout. Needs launch.sh and build.sh.

# Sets `artifact` and `sources` for a module's executable, whose name holds the version.
describe_native() {
  local built
  describe "${1%-native}"
  [[ $1 != cli-native ]] || sources+=("$root/$1/pom.xml" "$root/$1/src/main")
  artifact=''
  for built in "$root/$1/target/"*-runner; do
    [[ $artifact -nt $built ]] || artifact=$built
  done
}

find_stale_native() {
  local module
  stale=()
  for module; do
    describe_native "$module"
    if is_outdated; then stale+=("$module"); fi
  done
}

has_native_builder() {
  [[ ${QUARKUS_NATIVE_CONTAINER_BUILD:-} == true || -x ${GRAALVM_HOME:-}/bin/native-image ||
    -x ${JAVA_HOME:-}/bin/native-image ]] || command -v native-image >/dev/null
}

compile_native() {
  local module
  find_stale_native "$@"
  ((${#stale[@]})) || return 0
  has_native_builder || fail "the native executable of ${stale[*]} is missing or stale, and there is no native-image" \
    "on the PATH. Install Mandrel or GraalVM 25, or set QUARKUS_NATIVE_CONTAINER_BUILD=true to build in a container"
  # One at a time, since each builder takes every core and 6 GB.
  run_maven "Each native image takes 5 to 10 minutes on two cores" -Dnative
  for module in "${stale[@]}"; do
    describe_native "$module"
    touch -r "$root/target/build.started" "$artifact"
  done
}

build_native() {
  find_stale_native "$@"
  build_stale compile_native "$@"
}
