//! The page is embedded in the binary, so a change to its files is a change to the crate.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
