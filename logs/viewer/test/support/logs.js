/** Small logs made by hand, and a reading of log.out that owes nothing to the page's. */

export const scoresIn = (line) => [...line.matchAll(/:(-?\d+);/g)].map((match) => Number(match[1]));

/** A JSON log whose frames hold what they are given, and otherwise stand still. */
export function jsonLog(players, frames) {
  const still = {
    positions: players.map((_, index) => [10 * index - 5, 0]),
    scores: players.map(() => 0),
    balloon: [0, 0, 30],
  };
  return JSON.stringify({
    format: "wbw-log",
    version: 1,
    players: players.map((name) => ({ name, speed: 3, strength: 2, luck: 5 })),
    frames: frames.map((frame) => ({ ...still, ...frame })),
  });
}
