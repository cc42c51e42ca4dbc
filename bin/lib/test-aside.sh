# shellcheck shell=bash
# Runs one step of bin/test beside the next ones, so that a core works while the other step waits. The caller sets
# `scratch` and `part`, and calls stop_aside when it exits.

: "${scratch:?}"
aside_pid=''

# A single part runs in the foreground, where its output shows as it comes.
aside() {
  if [[ -n ${part:-} ]]; then
    "$@"
    return
  fi
  # Job control gives it a process group, which stop_aside can end as a whole.
  set -m
  "$@" </dev/null >"$scratch/aside.log" 2>&1 &
  aside_pid=$!
  set +m
}

# Prints the step's output, and fails if the step did.
await_aside() {
  [[ -n $aside_pid ]] || return 0
  local status=0
  wait "$aside_pid" || status=$?
  ((status)) || aside_pid=''
  cat "$scratch/aside.log"
  return "$status"
}

stop_aside() {
  [[ -n $aside_pid ]] || return 0
  kill -TERM -- "-$aside_pid" 2>/dev/null || true
  wait "$aside_pid" 2>/dev/null || true
}
