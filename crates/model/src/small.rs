//! The feature `small` is for the core of the JavaScript package alone. That build refuses rules,
//! and much else, where a request comes in. The linker then drops the code behind each refusal.

/// Whether this is the small build.
pub const IS_SMALL: bool = cfg!(feature = "small");

/// The end of a sentence about what a build refuses.
pub const LEFT_OUT: &str = "is left out of this small build of Kagiru; use the full one";

/// Starts code that the small build's refusals keep it from, where the linker cannot see that.
#[inline(always)]
pub const fn only_in_full() {
    if IS_SMALL {
        unreachable!();
    }
}
