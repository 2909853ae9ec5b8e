"""Plays a blend of all the kit's helpers. With `tell=1` it writes down what each one gives.

The tests make the NumPy form of it by changing ARRAYS. tour.js is the same bot.
"""

from math import inf, nan

import wbw

ARRAYS = False
if ARRAYS:
    from wbw.arrays import ArrayPlayer as Player
    from wbw.arrays import hit, move, where
else:
    from wbw import Player, hit, move

    def where(condition, one, other):
        return one if condition else other


ODD = [(1e200, -3e199), (1e-170, 2e-170), (nan, 1.0), (inf, 0.0), (-0.0, 0.0)]
CAUSES = [None, "not_finite", "too_high", "out_of_reach", "too_strong", "too_fast"]


def figures(view):
    balloon = view.balloon
    me = view.me
    yield "time", [view.step, view.steps, me.turn]
    yield "balloon", [*balloon.position, balloon.height, *balloon.velocity]
    yield "next", balloon.expected_next()
    yield "landing", [*balloon.expected_landing(), balloon.expected_steps()]
    yield "near", [*view.to_balloon(), view.can_hit(), view.nearest().turn]
    yield "others", [other.turn for other in view.others]
    for player in view.players:
        yield "player", [*player.position, *player.stats, player.in_reach()]
    yield "chase", [*view.chase(1.5), *view.chase(nan), *view.flee()]
    for point in [view.nearest().position, me.position, balloon.position, *ODD]:
        yield "move", [*view.move_along(point), *view.move_towards(point)]
        yield "avoid", [*view.move_away_from(point), *view.approach(point, 2.5)]
        yield "hit", [*view.hit_towards(point, 0.4), *view.hit_away_from(point, -1e300)]
        yield "along", view.hit_along((*point, point[1]))
    way = view.to_balloon()
    yield "vectors", [*((way * 3.0 + me.position) / 7.0).unit(), way.dot(me.position)]
    yield "lengths", [way.distance(me.position), (way.with_z(2.0) - balloon.velocity).length()]
    if not ARRAYS:
        tries = [wbw.WAIT, move(3, 0), move(3, 0.1), move(nan, 0), hit(2, 0, 0), hit(2, 0, 0.1)]
        yield "check", [CAUSES.index(view.check(action)) for action in tries]
        yield "path", [later.height for later in balloon.expected_path()]


def blend(*actions):
    return [sum(parts) / len(actions) for parts in zip(*actions)][1:]


class Tour(Player):
    stats = wbw.Stats(3, 2, 5)
    tell = wbw.parameter(0, 0, 1)

    def act(self, view):
        if self.tell.any() if ARRAYS else self.tell:
            with open("figures.txt", "a") as file:
                for name, numbers in figures(view):
                    plain = (it.item() if hasattr(it, "item") else it for it in numbers)
                    print(name, *map(float, plain), file=file)
        rival = view.nearest()
        landing = view.balloon.expected_landing()
        last = view.others[-1]
        x, y, _ = blend(view.approach(landing, rival.stats.speed), view.chase(1))
        force = blend(view.hit_away_from(rival.position, 0.5), view.hit_towards(last.position, 0))
        return where(view.can_hit(), hit(*force), move(x, y))


wbw.serve(Tour)
