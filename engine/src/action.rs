use crate::{Vec2, Vec3};

/// What a player does with its turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[must_use = "an action does nothing unless `act` returns it"]
pub enum Action {
    /// Do nothing.
    #[default]
    Wait,
    /// Walk by this much: at most the player's speed.
    Move(Vec2),
    /// Hit the balloon with this force: at most the player's strength. Zero force counts as a hit.
    Hit(Vec3),
}

/// Why the rules threw an action away. Where several causes apply, the first listed is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Discard {
    /// A part of it is NaN or infinite.
    NotFinite,
    /// A hit while the balloon is above [`HIT_HEIGHT`](crate::HIT_HEIGHT).
    TooHigh,
    /// A hit from further away than [`REACH`](crate::REACH).
    OutOfReach,
    /// A hit harder than the player's strength.
    TooStrong,
    /// A move longer than the player's speed.
    TooFast,
}

impl Discard {
    /// Every cause, in order.
    pub const ALL: &[Self] =
        &[Self::NotFinite, Self::TooHigh, Self::OutOfReach, Self::TooStrong, Self::TooFast];

    /// Its name in logs and results, such as `too_high`.
    pub const fn key(self) -> &'static str {
        match self {
            Self::NotFinite => "not_finite",
            Self::TooHigh => "too_high",
            Self::OutOfReach => "out_of_reach",
            Self::TooStrong => "too_strong",
            Self::TooFast => "too_fast",
        }
    }
}
