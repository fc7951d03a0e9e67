use kagiru_model::{Control, Stopped};

/// Why a search returned without an answer. It can go on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The caller's handle said so.
    Stopped,
    /// The conflicts allowed were used up.
    OutOfBudget,
}

impl From<Stopped> for Interruption {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// A budget of conflicts, with the caller's stop handle. It counts steps and not time, so a search
/// ends alike on every machine.
pub struct Effort<'a> {
    pub(crate) control: Control<'a>,
    /// Whether the caller gives up when the conflicts are used. Its result then depends on the
    /// course of the search, which must stay the same in each version.
    pub(crate) is_budget: bool,
    conflicts_left: u64,
    steps: u32,
}

impl<'a> Effort<'a> {
    /// At most this many conflicts.
    pub fn at_most(conflicts: u64, control: Control<'a>) -> Self {
        Self { control, is_budget: true, conflicts_left: conflicts, steps: 0 }
    }

    /// Until the caller's handle says stop.
    pub fn unlimited(control: Control<'a>) -> Self {
        Self::slice(u64::MAX, control)
    }

    /// So many conflicts, after which the caller goes on.
    pub fn slice(conflicts: u64, control: Control<'a>) -> Self {
        Self { is_budget: false, ..Self::at_most(conflicts, control) }
    }

    /// The conflicts that are still allowed.
    pub fn conflicts_left(&self) -> u64 {
        self.conflicts_left
    }

    pub(crate) fn step(&mut self) -> Result<(), Interruption> {
        const STEPS_BETWEEN_POLLS: u32 = 8;
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
            self.control.poll()?;
        }
        if self.conflicts_left == 0 { Err(Interruption::OutOfBudget) } else { Ok(()) }
    }

    pub(crate) fn count_conflict(&mut self) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }
}
