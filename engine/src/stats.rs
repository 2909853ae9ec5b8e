/// A player's speed, strength and luck. Holding one proves that they are legal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    speed: f64,
    strength: f64,
    luck: f64,
}

/// Stats such as 1.8/1.8/6.4 add up to a hair over 10 in floating point.
const ROUNDING_ALLOWANCE: f64 = 1e-9;

impl Stats {
    /// The most that the three stats may add up to.
    pub const BUDGET: f64 = 10.0;

    /// Stats for a constant, where illegal ones fail the build:
    ///
    /// ```compile_fail
    /// const GREEDY: wbw_engine::Stats = wbw_engine::Stats::new(5.0, 5.0, 5.0);
    /// ```
    ///
    /// # Panics
    /// If they are illegal. At run time, use [`Stats::try_new`].
    pub const fn new(speed: f64, strength: f64, luck: f64) -> Self {
        match Self::try_new(speed, strength, luck) {
            Ok(stats) => stats,
            Err(_) => panic!("speed, strength and luck must each be above 0, together at most 10"),
        }
    }

    /// Checks that each stat is above 0, and that together they are at most 10.
    pub const fn try_new(speed: f64, strength: f64, luck: f64) -> Result<Self, StatsError> {
        let positive = speed > 0.0 && strength > 0.0 && luck > 0.0;
        if positive && speed + strength + luck <= Self::BUDGET + ROUNDING_ALLOWANCE {
            Ok(Self { speed, strength, luck })
        } else {
            Err(StatsError { speed, strength, luck })
        }
    }

    /// The longest move.
    #[inline]
    pub const fn speed(self) -> f64 {
        self.speed
    }

    /// The hardest hit.
    #[inline]
    pub const fn strength(self) -> f64 {
        self.strength
    }

    /// Multiplies hits, wins credit and wards off splashes.
    #[inline]
    pub const fn luck(self) -> f64 {
        self.luck
    }
}

/// Stats that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("speed {speed}, strength {strength} and luck {luck} are illegal: {}", self.reason())]
pub struct StatsError {
    speed: f64,
    strength: f64,
    luck: f64,
}

impl StatsError {
    fn reason(&self) -> String {
        if [self.speed, self.strength, self.luck].iter().all(|&stat| stat > 0.0) {
            let sum = ((self.speed + self.strength + self.luck) * 1e9).round() / 1e9;
            format!("they add up to {sum}, and the most is 10, so lower one of them")
        } else {
            "each must be a number above 0".to_owned()
        }
    }
}
