#!/bin/bash
# Prints the manual page. All of its substance comes from the program's --help, so the two cannot differ.
set -euo pipefail
program=$1

# Keeps the help's columns. Backslashes, hyphens, quotes and leading dots mean something else to roff.
verbatim() {
  echo .nf
  sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/ *$//' -e 's/^\./\\\&./' \
    -e 's/^\([A-Z][^:]*:\)$/\\fB\1\\fR/'
  echo .fi
}

cat <<END
.TH REDSEAL 1 "" "$("$program" --version)" "User Commands"
.SH NAME
redseal \\- lift red seals off scanned documents
.SH DESCRIPTION
END
"$program" --help | verbatim
for command in $("$program" --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p'); do
  echo ".SH \"REDSEAL ${command^^}\""
  "$program" "$command" --help | verbatim
done
cat <<END
.SH "SEE ALSO"
The manual in
.IR /usr/share/doc/redseal ,
or in share/doc/redseal under another prefix.
END
