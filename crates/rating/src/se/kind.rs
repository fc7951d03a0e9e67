//! The techniques of the scale.

macro_rules! kinds {
    ($($id:ident $name:literal,)*) => {
        /// A technique. Easier ones sort first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Kind { $($id,)* }

        impl Kind {
            pub const fn name(self) -> &'static str {
                match self { $(Self::$id => $name,)* }
            }
        }
    };
}

kinds! {
    FullHouse "full-house",
    HiddenSingle "hidden-single",
    DirectPointing "direct-pointing",
    DirectClaiming "direct-claiming",
    DirectHiddenPair "direct-hidden-pair",
    NakedSingle "naked-single",
    Combination "combination",
    DirectHiddenTriple "direct-hidden-triple",
    Pointing "pointing",
    Claiming "claiming",
    NakedPair "naked-pair",
    XWing "x-wing",
    HiddenPair "hidden-pair",
    NakedTriple "naked-triple",
    Swordfish "swordfish",
    HiddenTriple "hidden-triple",
    XyWing "xy-wing",
    XyzWing "xyz-wing",
    UniqueRectangle "unique-rectangle",
    UniqueLoop "unique-loop",
    NakedQuad "naked-quad",
    Jellyfish "jellyfish",
    HiddenQuad "hidden-quad",
    Bug "bug",
    AlignedPairExclusion "aligned-pair-exclusion",
    XCycle "x-cycle",
    YCycle "y-cycle",
    XChain "x-chain",
    ContinuousNiceLoop "continuous-nice-loop",
    Aic "aic",
    AlignedTripleExclusion "aligned-triple-exclusion",
    NishioChain "nishio-chain",
    ForcingChain "forcing-chain",
    DynamicChain "dynamic-chain",
    DynamicChainPlus "dynamic-chain-plus",
    NestedChain "nested-chain",
}
