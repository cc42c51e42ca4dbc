# shellcheck shell=bash
# Finds Java, and prepares the command for a quick start. A start that is prepared runs no other program on the way.

# Java decodes arguments and file names by the locale, and takes a missing or uninstalled one for ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  *.[Uu][Tt][Ff]*8 | C | POSIX | '') [[ $OSTYPE != linux* ]] || export LC_ALL=C.UTF-8 ;;
esac

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || java=''

fail() {
  echo "error: $*" >&2
  exit 3
}

# Runs a command while it holds the lock on the file $1.
with_lock() {
  (
    if command -v flock >/dev/null && ! flock -n 9; then
      echo "Waiting for another build of Assay to end" >&2
      flock 9
    fi
    "${@:2}"
  ) 9>"$1"
}

# Prints the version of Java, or fails with what is wrong with it and the remedy.
check_java() {
  local advice="Install Java 17 or later (on Debian or Ubuntu: apt-get install ${java_package:-default-jre-headless})"
  if [[ -z $java && -n ${JAVA_HOME:-} ]]; then
    echo "JAVA_HOME is $JAVA_HOME, which has no bin/java. Correct it, or unset it"
  elif [[ -z $java ]]; then
    echo "there is no java on the PATH. $advice, or set JAVA_HOME"
  elif [[ ! $("$java" -version 2>&1) =~ version\ \"(([0-9]+)[^\"]*) ]]; then
    echo "$java does not run. $advice, or set JAVA_HOME"
  elif ((BASH_REMATCH[2] < 17)); then
    echo "$java is version ${BASH_REMATCH[1]}. $advice, or set JAVA_HOME"
  else
    echo "${BASH_REMATCH[1]} at $java"
    return
  fi
  return 1
}

# An older Java would exit with 1, which scripts read as a mere warning.
require_java() {
  local problem
  problem=$(check_java) || fail "$problem"
}

find_java() {
  [[ -n $java ]] || require_java
}

# Class data is valid only for the same order of jars, so the order must not depend on the locale.
find_class_path() {
  local LC_ALL=C IFS=: jars
  [[ $1 != *:* ]] || fail "Java cannot load Assay from $1, since that path has a colon"
  jars=("$1/assay-cli.jar" "$1/lib/"*.jar)
  class_path=${jars[*]}
}

same_date() {
  [[ -e $1 && ! $1 -nt $2 && ! $1 -ot $2 ]]
}

# An archive's copy is named after its build, so only a checkout's can be out of date.
is_copied() {
  [[ -f $2/ready && -d $2/lib && (-f $1/build-id || ! $1/assay-cli.jar -nt $2/ready) ]]
}

# The command runs from a copy. Maven overwrites jars in place, under a running `assay up`, and Java 17 keeps no class
# data for jars whose path has a space or a letter outside ASCII.
fill_launch() {
  if ! is_copied "$1" "$2"; then
    rm -rf "$2"
    mkdir "$2" && cp -R "$1/assay-cli.jar" "$1/lib" "$2" && chmod -R u+w "$2" && touch "$2/ready" || return 0
  fi
  same_date "$class_data" "$java" && return
  echo "Preparing the command for a quick start" >&2
  find_class_path "$2"
  # Without class data the command is only slower, so a JVM that cannot make any leaves an empty file.
  {
    "$java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:DumpLoadedClassList="$2/classes.txt" \
      -cp "$class_path" dev.assay.cli.Warmup &&
      "$java" -Xshare:dump -XX:SharedClassListFile="$2/classes.txt" -XX:SharedArchiveFile="$2/draft" -cp "$class_path"
  } </dev/null >"$2/class-data.log" 2>&1 || { rm -f "$2/draft" && touch "$2/draft"; }
  touch -r "$java" "$2/draft" && mv -f "$2/draft" "$class_data" || return 0
}

# Sets `class_path` and `class_data` for the jars in $1. The folder $2 keeps a copy of them, and the class data of each
# Java that has run them. A user who cannot write there gets a slower start.
prepare_launch() {
  class_data=$2/java${java//\//_}.jsa
  if ! is_copied "$1" "$2" || ! same_date "$class_data" "$java"; then
    require_java
    if mkdir -p "${2%/*}" 2>/dev/null && [[ -w ${2%/*} && (! -e $2 || -w $2) ]]; then
      with_lock "${2%/*}/build.lock" fill_launch "$1" "$2" || true
    fi
  fi
  if is_copied "$1" "$2"; then find_class_path "$2"; else find_class_path "$1"; fi
  [[ -s $class_data ]] || class_data=''
}
