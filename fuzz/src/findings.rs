//! Goes on past a panic if `KAGIRU_FINDINGS` names a folder, which then gets the shortest input
//! for each place that panics. Otherwise the first shallow fault would end the run.

use std::{cell::RefCell, env, fs, panic, path::PathBuf, sync::LazyLock};

static FOLDER: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("KAGIRU_FINDINGS").map(PathBuf::from));

thread_local! {
    /// The place and the message of the latest panic.
    static LATEST: RefCell<(String, String)> = RefCell::default();
}

/// Replaces libFuzzer's panic hook, which aborts.
pub fn start() {
    let Some(folder) = &*FOLDER else { return };
    fs::create_dir_all(folder).expect("the folder of findings can be made");
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map_or_else(String::new, |place| {
            let parts = Vec::from_iter(place.file().rsplit(['/', '\\']).take(2));
            format!("{}-{}", parts.join("-"), place.line())
        });
        LATEST.set((place, panic.to_string()));
    }));
}

/// Checks one input.
pub fn run(check: fn(&[u8]), input: &[u8]) {
    let Some(folder) = &*FOLDER else { return check(input) };
    if panic::catch_unwind(|| check(input)).is_ok() {
        return;
    }
    let (place, message) = LATEST.take();
    let path = folder.join(format!("{place}.input"));
    if fs::metadata(&path).is_ok_and(|known| known.len() <= input.len() as u64) {
        return;
    }
    fs::write(&path, input).expect("a finding can be saved");
    fs::write(path.with_extension("txt"), message).expect("a finding can be saved");
}
