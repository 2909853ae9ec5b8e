#!/bin/sh
# Run by ../check in an empty folder, with the installed wheel on the path and no Rust.
set -eu
if command -v cargo || command -v rustc; then
    echo "Rust is on the path" >&2
    exit 1
fi

wbw new Lobber --lang python
wbw run lobber.py contest --games 100 --format csv | grep '^Lobber,.*,0,100,1000,'

mkdir -p spring/entries
cp lobber.py spring/entries/
wbw league spring
grep Lobber spring/post.md
test -s spring/site/index.html

wbw new Rusty --file
wbw run rusty.rs contest 2>&1 | grep 'rusty.rs needs rustc.*install Rust'
