//! What the fuzz targets share. `README.md` says how to run them.

mod case;
pub mod findings;
pub mod reading;
pub mod solving;

pub use case::Case;

/// Declares a target that gives each input to a function.
#[macro_export]
macro_rules! target {
    ($check:expr) => {
        libfuzzer_sys::fuzz_target!(init: $crate::findings::start(), |input: &[u8]| {
            $crate::findings::run($check, input)
        });
    };
}
