#!/usr/bin/env bash
# Submits one run to Slurm: a job array of shards, and a merge that waits for them all.
#
#   cluster/slurm.sh FOLDER SHARDS [arguments of `wbw run`, with --seed]
#   cluster/slurm.sh final 16 entries/ --seed 1 --games 100000
#
# Every node must see FOLDER, the bots and wbw (or $WBW) at the same paths. The results end up in
# FOLDER/merged. After a failure or a time-out, the same command goes on from where each shard was.
# $CPUS is the cores for each shard, and sbatch reads SBATCH_PARTITION, SBATCH_TIMELIMIT and so on.
set -euo pipefail

if (($# < 3)) || [[ ! $2 =~ ^[1-9][0-9]*$ || " ${*:3}" != *" --seed"* ]]; then
    echo "usage: $0 FOLDER SHARDS [arguments of 'wbw run', with --seed]" >&2
    exit 2
fi
wbw=$(command -v "${WBW:-wbw}") || {
    echo "wbw is not on PATH: install it, or set WBW" >&2
    exit 2
}
folder=$1 shards=$2
shift 2
mkdir -p "$folder"

submit() {
    local job
    job=$(sbatch --parsable "$@")
    echo "${job%%;*}"
}

array=$(submit --job-name wbw-shard --array "1-$shards" --cpus-per-task "${CPUS:-1}" --requeue \
    --output "$folder/shard-%a.log" /dev/stdin "$wbw" "$folder" "$shards" "$@" << 'JOB'
#!/bin/sh
wbw=$1 out=$2/shard-$SLURM_ARRAY_TASK_ID shard=$SLURM_ARRAY_TASK_ID/$3
shift 3
if [ -e "$out/run.json" ]; then set -- "$@" --resume; fi
exec "$wbw" run "$@" --shard "$shard" --out "$out" --threads "$SLURM_CPUS_PER_TASK"
JOB
)

merge=$(submit --job-name wbw-merge --dependency "afterok:$array" --kill-on-invalid-dep yes \
    --output "$folder/merge.log" /dev/stdin "$wbw" "$folder" << 'JOB'
#!/bin/sh
exec "$1" merge "$2"/shard-*/ --out "$2/merged" --force
JOB
)

echo "The shards are job $array. Job $merge then writes $folder/merged."
