use wbw_engine::{Action, Entrant, Fault, Played, Seat, Stats, Turn, View};

struct Scripted<F>(F);

impl<F: FnMut(&View<'_>) -> Action> Seat for Scripted<F> {
    fn take_turn(&mut self, turn: Turn<'_>) -> Result<Played, Box<Fault>> {
        let action = self.0(&turn.view());
        Ok(turn.play(action))
    }
}

/// An entrant whose every turn `script` decides. A panic in the script becomes a fault.
pub fn scripted(
    stats: Stats,
    script: impl FnMut(&View<'_>) -> Action + Clone + Send + Sync + 'static,
) -> Entrant {
    Entrant::new("Scripted", stats, move |_| Box::new(Scripted(script.clone())))
}
