"""A Water Balloon Wars bot. At each drop the last hitter gains 3, and someone near loses 4."""

from math import sqrt

import wbw  # wbw provides this when it runs the bot: wbw run FILE contest


class Starter(wbw.Player):
    """Each game gets a fresh bot, so its attributes are its memory for that game."""

    # Speed, strength and luck: each above 0, together at most 10.
    stats = wbw.Stats(3, 2, 5)

    # Each has a default and a range. `FILE:gap=2` overrides one, and `tune` searches all.
    gap = wbw.parameter(3, 0, 8)
    slope = wbw.parameter(0, -3, 3)

    # Helpers such as view.chase(gap) and view.hit_away_from(point, slope) build actions too.
    # For debugging, use print or view.note.
    def act(self, view: wbw.View) -> wbw.Action:
        x, y = view.to_balloon()
        distance = sqrt(x * x + y * y)
        x, y = (x / distance, y / distance) if distance else (1.0, 0.0)
        if view.can_hit():
            force = view.me.stats.strength / sqrt(1.0 + self.slope * self.slope)
            return wbw.hit(x * force, y * force, self.slope * force)
        wanted = distance - self.gap
        speed = view.me.stats.speed
        stride = speed if wanted > speed else wanted if wanted > 0.0 else 0.0
        return wbw.move(x * stride, y * stride)


if __name__ == "__main__":
    wbw.serve(Starter)
