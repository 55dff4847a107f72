#!/usr/bin/env bash
# Times whole commands on generated files, and prints the record: a label, seconds and megabytes.
# Needs GNU time, a C++ compiler, a release build, and 4 GB of room for temporary files.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
PATH="$here/../target/release:$PATH"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# measure LABEL COMMAND...: the fastest of RUNS runs, and the peak memory.
measure() {
  local label=$1 best=999999999 start micros
  shift
  for _ in $(seq "${RUNS:-5}"); do
    start=$(date +%s%N)
    command time -f %M -o peak "$@" <"${INPUT:-/dev/null}" >/dev/null 2>errors || grep -qE 'ambiguous|budget' errors
    micros=$((($(date +%s%N) - start) / 1000))
    ((micros < best)) && best=$micros
  done
  tail -1 peak | awk -v label="$label" -v micros="$best" '{ printf "%s\t%.3f\t%.0f\n", label, micros / 1e6, $1 / 1000 }'
}

# moves COUNT ALPHABET: random moves, run together.
moves() { head -c "$1" /dev/urandom | LC_ALL=C tr '\000-\377' "$(printf "$2%.0s" $(seq 64))"; }

# exchange SIDE COUNT: a board of digits, and moves with blanks between them.
exchange() {
  echo "$1 $1 0 0 $2"
  awk -v n="$1" 'BEGIN { for (c = 0; c < 2 * n; c++) row = row int(rand() * 10) " "
    for (r = 0; r < n; r++) print substr(row, 2 * int(rand() * n) + 1, 2 * n) }'
  moves "$2" 1234 | sed 's/./& /g'
}

# board SIDE FILL ODD_ROWS: S in one corner and E in the other. With ODD_ROWS of ".", a corridor.
board() {
  awk -v n="$1" -v fill="$2" -v odd="$3" 'BEGIN {
    for (c = 1; c < n; c++) { full = full fill; gap = gap odd }
    print "S" full
    for (r = 1; r < n - 1; r++) print r % 2 == 0 ? full fill : r % 4 == 1 ? gap fill : fill gap
    print full "E" }'
}

# maze HEIGHT WIDTH WALLS: S and E in opposite corners, and that share of walls off the edge.
maze() {
  awk -v h="$1" -v w="$2" -v walls="$3" 'BEGIN { for (r = 0; r < h; r++) { for (c = 0; c < w; c++)
    printf "%s", r + c == 0 ? "S" : r + c == h + w - 2 ? "E" : (r % (h - 1) && c % (w - 1) && rand() < walls) ? "#" : "."
    print "" } }'
}

# repeat COUNT LINE
repeat() { awk -v n="$1" -v line="$2" 'BEGIN { while (n--) print line }'; }

sed -n 's/^model name\s*: //p' /proc/cpuinfo | head -1

for count in 120000000 1200000000; do
  moves "$count" EWNS >in
  measure "\`roll --threads 1\`, $((count / 1000000)) MB of letters" cuberoll roll in --threads 1
  measure "\`roll --each\`, $((count / 1000000)) MB of letters" cuberoll roll in --each
done
measure "\`roll\` on all threads, 1200 MB of letters" cuberoll roll in
measure "\`wc -l\`, 1200 MB of letters" wc -l in
moves 10000000 EWNS | fold -w1 | sed 's/E/east/; s/W/west/; s/N/north/; s/S/south/' >in
measure "\`roll --threads 1\`, 10^7 words, one a line" cuberoll roll in --threads 1

c++ -O2 -o plain "$here/exchange.cpp"
c++ -O2 -DONLY_IO -o only-io "$here/exchange.cpp"
exchange 20 10000000 >in
cmp <(./plain <in) <(cuberoll exchange in)
RUNS=3 INPUT=in measure "C++ with field swapping, 20x20 and 10^7 moves" ./plain
RUNS=3 INPUT=in measure "C++ that only reads and writes, 20x20 and 10^7 moves" ./only-io
measure "\`exchange\`, 20x20 and 10^7 moves" cuberoll exchange in
exchange 20 100000000 >in
measure "\`exchange\`, 20x20 and 10^8 moves" cuberoll exchange in
for side in 3163 10000; do
  exchange "$side" 1000 >in
  RUNS=3 measure "\`exchange\`, ${side}x$side and 1,000 moves" cuberoll exchange in
done

for side in 1581 2001 5001; do
  board "$side" "#" . >in
  RUNS=3 measure "\`paint\`, a ${side}x$side corridor" cuberoll paint in
done
board 101 "#" "#" >in
measure "\`paint\`, a full 101x101 block (ambiguous)" cuberoll paint in

for side in 1295 4096; do
  maze "$side" "$side" 0 >in
  RUNS=3 measure "\`route --goal top=6\`, open ${side}x$side" cuberoll route in --goal top=6
done
RUNS=3 measure "\`route --goal top=6\`, to a near goal on 4096x4096" cuberoll route in --goal top=6 --to 7,7
RUNS=1 measure "\`route --never top=6 --goal top=1\`, open 4096x4096" cuberoll route in --never top=6 --goal top=1
for side in 316 1000; do
  board "$side" . "#" >in
  RUNS=3 measure "\`route\`, a ${side}x$side corridor" cuberoll route in --to "$((side - 1)),1"
  maze "$side" "$side" 0 >in
  RUNS=3 measure "\`route --goal top=6 --count\`, open ${side}x$side" cuberoll route in --goal top=6 --count
done

for side in 81 256; do
  maze "$side" "$side" 0 | tr E . >in
  measure "\`tour\`, open ${side}x$side" cuberoll tour in
done
maze 12 12 0 | tr E . >in
RUNS=1 measure "\`tour --count\`, open 12x12, until the default budget runs out" cuberoll tour in --count

for games in 400000 4000000; do
  measure "\`simulate --threads 1\`, $games games of 1,000 steps" cuberoll simulate --games "$games" --steps 1000 --threads 1
done
measure "\`simulate --threads 2\`, 4000000 games of 1,000 steps" cuberoll simulate --games 4000000 --steps 1000 --threads 2
for size in "1295 100000 1000" "4096 100000 1000" "4096 1000000 1000" "4096 100000 10000"; do
  read -r side games steps <<<"$size"
  maze "$side" "$side" 0.15 >in
  RUNS=3 measure "\`simulate --score top --threads 1\`, a ${side}x$side maze, $games games of $steps steps" \
    cuberoll simulate --maze in --score top --games "$games" --steps "$steps" --threads 1
done
for games in 100000 1000000; do
  RUNS=3 measure "\`simulate --visits --blocked redraw --threads 2\`, a 4096x4096 maze, $games games of 1000 steps" \
    cuberoll simulate --maze in --visits --blocked redraw --games "$games" --steps 1000 --threads 2
done
for steps in 10000 100000; do
  RUNS=3 measure "\`simulate --every 1 --json --threads 2\`, 10000 games of $steps steps" \
    cuberoll simulate --every 1 --json --games 10000 --steps "$steps" --threads 2
done

# exact HEIGHT WIDTH WALLS OPTION...
exact() {
  maze "$1" "$2" "$3" >in
  RUNS=2 measure "\`simulate --exact ${*:4}\`, $1x$2 with a share of $3 walls" \
    cuberoll simulate --maze in --exact "${@:4}"
}
for side in 100 316 1000; do
  exact "$side" "$side" 0 --until goal
done
for side in 200 632; do
  exact "$side" "$side" 0 --until goal --weights 2,1,1,2
done
exact 100 100 0 --until goal --weights 1,2,2,1
exact 100 100 0 --until goal --weights 1,0,0,1
for side in 100 316; do
  exact "$side" "$side" 0.25 --until goal --weights 10,1,1,10
done
exact 30 30 0 --until goal --steps 5e5
for side in 40 126 400; do
  exact "$side" "$side" 0 --steps 1e9
done
for side in 316 1000; do
  exact "$side" "$side" 0.15 --blocked redraw
done
for side in 32 100 316; do
  exact "$side" "$side" 0.15 --until goal,top=6
done
exact 3 3000 0 --until goal,top=6
exact 100 100 0.15 --until goal,top=6 --no-reverse
exact 100 100 0.15 --until goal,top=6 --weights 3,1,1,3
exact 30 30 0.15 --until goal,top=6 --weights 1,2,2,1

for count in 10000 100000; do
  cuberoll simulate --games "$count" --steps 1 --shard "1/$count" --json |
    awk -v n="$count" '{ for (i = 1; i <= n; i++) { shard = $0; sub(/"1\//, "\"" i "/", shard); print shard } }' >in
  measure "\`merge\`, $count shards" cuberoll merge in
done

rows=$(exchange 20 0 | tail -20 | sed 's/ $//; s/ /,/g; s/.*/[&]/' | paste -sd,)
for count in 30000 300000; do
  repeat "$count" "{\"job\":\"roll\",\"moves\":\"$(moves 100 EWNS)\"}" >in
  RUNS=3 measure "\`batch\`, $count \`roll\` jobs of 100 moves" cuberoll batch in
  repeat "$count" "{\"job\":\"exchange\",\"board\":[$rows],\"start\":[9,9],\"moves\":\"$(moves 1000 1234)\"}" >in
  RUNS=2 measure "\`batch\`, $count \`exchange\` jobs of 20x20 and 1,000 moves" cuberoll batch in
done
