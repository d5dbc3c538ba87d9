"""How the A.I.'s ships are split. The table has their positions; this is the device's running count.

Whatever is not single, waiting or parked is in a fleet. Losses in its own turn are guessed onto one of
these, and `regroup` asks the player when a guess would break up a fleet.
"""

from msgspec import Struct

SMALLEST_FLEET = 3
HOME = "home"


class Forces(Struct):
    total: int
    singles: int
    fleets: list[int] = []
    waiting: dict[str, int] = {}  # new ships, by where they were built
    parked: int = 0  # guards and dropped ships, which never move
    home_guard: int = 0

    @property
    def in_fleets(self) -> int:
        return self.total - self.singles - sum(self.waiting.values()) - self.parked - self.home_guard

    @property
    def shortfall(self) -> int:
        """How many more ships its fleets would need for all of them to stand."""
        return max(0, SMALLEST_FLEET * len(self.fleets) - self.in_fleets)

    @property
    def away(self) -> int:
        """Ships that may be at a system which it does not control."""
        return self.total - self.home_guard - sum(n for place, n in self.waiting.items() if place != "covert")

    @property
    def ships(self) -> int:
        return self.total

    @ships.setter
    def ships(self, count: int) -> None:
        self.singles += max(0, count - self.total)
        self.total = max(count, self.total)
        self.lose(self.total - count)

    @property
    def single_count(self) -> int:
        return self.singles

    @single_count.setter
    def single_count(self, count: int) -> None:
        """The rest make way: the fleets' spare ships first, or with no fleet the parked ones."""
        self.singles = 0
        self.take_loose(max(0, count - self.in_fleets))
        self.singles, self.total = count, max(count, self.total)
        if not self.fleets:
            self.parked += self.in_fleets

    @property
    def home_count(self) -> int:
        """New ships that wait at home, and any guard there."""
        return self.groups()[HOME]

    @home_count.setter
    def home_count(self, count: int) -> None:
        guard = min(count, self.home_guard)
        self.leave_home()
        self.take_loose(count)
        self.home_guard, self.total = guard, max(count, self.total)
        self.waiting |= {HOME: count - guard} if count > guard else {}

    @property
    def fleet_count(self) -> int:
        return len(self.fleets)

    @fleet_count.setter
    def fleet_count(self, count: int) -> None:
        while len(self.fleets) < count:
            self.fleets = sorted([*self.fleets, self.next_fleet])
        self.break_up(self.fleets[count:])
        self.take_loose(self.shortfall)

    @property
    def next_fleet(self) -> int:
        return next(number for number in range(1, len(self.fleets) + 2) if number not in self.fleets)

    def build(self, place: str, count: int) -> None:
        self.total += count
        self.waiting[place] = self.waiting.get(place, 0) + count

    def groups(self) -> dict[str, int]:
        elsewhere = sum(count for place, count in self.waiting.items() if place != HOME)
        at_home = self.waiting.get(HOME, 0) + self.home_guard
        return {
            "fleet": self.in_fleets,
            "singles": self.singles,
            HOME: at_home,
            "waiting": elsewhere,
            "parked": self.parked,
        }

    def lose(self, count: int, *, among: int = 0, group: str = "") -> None:
        """With no group named, hits go on a fleet if the ships that were hit are enough to be one."""
        count = min(count, self.total)
        is_fleet = group == "fleet" or (not group and among >= SMALLEST_FLEET)
        self.take_loose(count - (min(count, self.in_fleets) if is_fleet else 0), group)
        self.total -= count

    def leave_home(self) -> None:
        """The ships there become moving singles."""
        self.singles, self.home_guard = self.singles + self.waiting.pop(HOME, 0) + self.home_guard, 0

    def park_from_fleet(self, count: int) -> None:
        self.parked += min(count, self.in_fleets)

    def break_up(self, numbers: list[int]) -> None:
        standing = [number for number in self.fleets if number not in numbers]
        spare = max(0, self.in_fleets - SMALLEST_FLEET * len(standing))
        freed = (SMALLEST_FLEET - 1) * (len(self.fleets) - len(standing))
        self.singles += min(spare, freed) if standing else spare
        self.fleets = standing

    def take_loose(self, count: int, group: str = "") -> None:
        """Count up to this many ships as no longer single, parked or waiting, those of `group` first."""

        def less(held: int) -> int:
            nonlocal count
            taken = min(held, count)
            count -= taken
            return held - taken

        for kind in (group, "singles", "parked", "waiting", HOME):
            if kind == "singles":
                self.singles = less(self.singles)
            elif kind == "parked":
                self.parked = less(self.parked)
            for place in self.waiting:
                if kind == (HOME if place == HOME else "waiting"):
                    self.waiting[place] = less(self.waiting[place])
            if kind == HOME:
                self.home_guard = less(self.home_guard)
        self.waiting = {place: held for place, held in self.waiting.items() if held}
