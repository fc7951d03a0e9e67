//! Small circuits that work on every bit of a vector at once.

/// Bitwise logic on a vector register.
pub(crate) trait Bits: Copy {
    /// Whether [`Self::majority`] and [`Self::select`] are one instruction each.
    const HAS_THREE_INPUTS: bool = false;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// Where at least two of the three are set. The compiler finds three-input instructions for
    /// two operations by itself, but not for these four.
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        self.and(b).or(self.or(b).and(c))
    }

    /// `set` where this is set, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        set.and(self).or(clear.without(self))
    }
}

#[inline(always)]
pub(crate) fn any_of_three<B: Bits>([a, b, c]: [B; 3]) -> B {
    a.or(b).or(c)
}

#[inline(always)]
pub(crate) fn two_of_three<B: Bits>([a, b, c]: [B; 3]) -> B {
    a.majority(b, c)
}

#[inline(always)]
pub(crate) fn any_of_nine<B: Bits>(x: [B; 9]) -> B {
    any_of_three(row_triads(x))
}

/// Where at least two inputs are set. It shares most of its work with [`any_of_nine`].
#[inline(always)]
pub(crate) fn two_of_nine<B: Bits>(x: [B; 9]) -> B {
    let within = three!(|i| two_of_three([x[3 * i], x[3 * i + 1], x[3 * i + 2]]));
    any_of_three(within).or(two_of_three(row_triads(x)))
}

/// The union of each row of a box.
#[inline(always)]
pub(crate) fn row_triads<B: Bits>(x: [B; 9]) -> [B; 3] {
    three!(|i| any_of_three([x[3 * i], x[3 * i + 1], x[3 * i + 2]]))
}

/// The union of each column of a box.
#[inline(always)]
pub(crate) fn column_triads<B: Bits>(x: [B; 9]) -> [B; 3] {
    three!(|j| any_of_three([x[j], x[j + 3], x[j + 6]]))
}

/// The lines that are left to a box, given the triads of the two boxes beside it: those for which
/// these two can take the other two lines, one each.
#[inline(always)]
pub(crate) fn free_lines<B: Bits>(a: [B; 3], b: [B; 3]) -> [B; 3] {
    three!(|line| {
        let (j, k) = ((line + 1) % 3, (line + 2) % 3);
        a[j].and(b[k]).or(a[k].and(b[j]))
    })
}

/// The sum of two bits, low bit first.
#[inline(always)]
pub(crate) fn add_two<B: Bits>(a: B, b: B) -> [B; 2] {
    [a.xor(b), a.and(b)]
}

/// The sum of three bits, low bit first.
#[inline(always)]
pub(crate) fn add_three<B: Bits>(a: B, b: B, c: B) -> [B; 2] {
    let odd = a.xor(b);
    [odd.xor(c), if B::HAS_THREE_INPUTS { a.majority(b, c) } else { a.and(b).or(odd.and(c)) }]
}

/// The sum of two numbers of two bits, low bit first.
#[inline(always)]
pub(crate) fn add_pairs<B: Bits>(a: [B; 2], b: [B; 2]) -> [B; 3] {
    let [ones, carry] = add_two(a[0], b[0]);
    let [twos, fours] = add_three(a[1], b[1], carry);
    [ones, twos, fours]
}
