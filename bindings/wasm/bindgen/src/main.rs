//! `kagiru-bindgen MODULE FOLDER NAME` writes a module with its JavaScript glue and types.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder, name] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("usage: kagiru-bindgen MODULE FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .generate(folder)?;
    Ok(())
}
