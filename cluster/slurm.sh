#!/usr/bin/env bash
# Submits a run, or a league's next round, to Slurm: a job array of shards, and a job that joins them.
# For a league, a job before those checks in the entries and opens the round.
#
#   cluster/slurm.sh FOLDER SHARDS [arguments of `wbw run`, with --seed]
#   cluster/slurm.sh --league FOLDER SHARDS [flags of `wbw league`]
#
# Every node must see FOLDER, the bots and wbw (or $WBW) at the same paths. A run's results end up in
# FOLDER/merged. After a failure or a time-out, the same command goes on from where each shard was.
# $CPUS is the cores for each shard, and sbatch reads SBATCH_PARTITION, SBATCH_TIMELIMIT and so on.
set -euo pipefail

kind=run
if [ "${1:-}" = --league ]; then
    kind=league
    shift
fi
if (($# < 2)) || [[ ! $2 =~ ^[1-9][0-9]*$ || ($kind = run && " ${*:3}" != *" --seed"*) ]]; then
    echo "usage: $0 FOLDER SHARDS [arguments of 'wbw run', with --seed]" >&2
    echo "   or: $0 --league FOLDER SHARDS [flags of 'wbw league']" >&2
    exit 2
fi
wbw=$(command -v "${WBW:-wbw}") || {
    echo "wbw is not on PATH: install it, or set WBW" >&2
    exit 2
}
folder=$1 shards=$2 logs=$1
shift 2
[ $kind = run ] || logs=$folder/slurm
mkdir -p "$logs"

submit() {
    local job
    # A requeued job would otherwise wipe what it had said.
    job=$(sbatch --parsable --open-mode append "$@")
    echo "${job%%;*}"
}

# Shards would race to open the round, and a lock may not span nodes.
opened=()
if [ $kind = league ]; then
    opening=$(submit --job-name wbw-open --cpus-per-task "${CPUS:-1}" --output "$logs/open.log" \
        /dev/stdin "$wbw" "$folder" --open "$shards" "$@" << 'JOB'
#!/bin/sh
wbw=$1
shift
exec "$wbw" league "$@"
JOB
    )
    opened=(--dependency "afterok:$opening" --kill-on-invalid-dep yes)
fi

array=$(submit --job-name wbw-shard --array "1-$shards" --cpus-per-task "${CPUS:-1}" --requeue \
    ${opened[@]+"${opened[@]}"} --output "$logs/shard-%a.log" /dev/stdin "$wbw" $kind "$folder" "$shards" "$@" << 'JOB'
#!/bin/sh
wbw=$1 kind=$2 folder=$3 out=$3/shard-$SLURM_ARRAY_TASK_ID shard=$SLURM_ARRAY_TASK_ID/$4
shift 4
set -- --shard "$shard" --threads "$SLURM_CPUS_PER_TASK" "$@"
if [ "$kind" = league ]; then exec "$wbw" league "$folder" "$@"; fi
if [ -e "$out/run.json" ]; then set -- --resume "$@"; fi
exec "$wbw" run --out "$out" "$@"
JOB
)

merge=$(submit --job-name wbw-merge --dependency "afterok:$array" --kill-on-invalid-dep yes \
    --output "$logs/merge.log" /dev/stdin "$wbw" $kind "$folder" "$@" << 'JOB'
#!/bin/sh
wbw=$1 kind=$2 folder=$3
shift 3
if [ "$kind" = league ]; then exec "$wbw" league "$folder" "$@"; fi
exec "$wbw" merge "$folder"/shard-*/ --out "$folder/merged" --force
JOB
)

echo "The shards are job $array. Job $merge then joins them, and writes to $logs/merge.log."
