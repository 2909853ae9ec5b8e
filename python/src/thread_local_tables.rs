//! A bot cannot leave the thread that made it, but a Python object may be used and dropped on any.
//! So games in play stay with their thread, and another thread makes its own from their journals.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use wbw::OpenGame;

thread_local! {
    static TABLES: RefCell<Vec<(Weak<()>, Vec<OpenGame>)>> = const { RefCell::new(Vec::new()) };
}

/// The claim to the tables that are up to date, on whichever thread they are.
#[derive(Default)]
pub struct ThreadLocalTables(Arc<()>);

impl ThreadLocalTables {
    /// Lends the tables, of which there are none unless this thread was the last to use them.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Vec<OpenGame>) -> T) -> T {
        TABLES.with_borrow_mut(|all| {
            let found = all.iter().position(|it| it.0.as_ptr() == Arc::as_ptr(&self.0));
            let index = found.unwrap_or_else(|| {
                self.0 = Arc::default();
                all.retain(|it| it.0.strong_count() > 0);
                all.push((Arc::downgrade(&self.0), Vec::new()));
                all.len() - 1
            });
            work(&mut all[index].1)
        })
    }
}

impl Drop for ThreadLocalTables {
    fn drop(&mut self) {
        self.0 = Arc::default();
        // It fails only while the thread ends, which drops them all.
        let _ = TABLES.try_with(|all| all.borrow_mut().retain(|it| it.0.strong_count() > 0));
    }
}
