//! Tests of the crate from outside.

mod alike;
mod data_sets;
mod drawing;
mod exports;
mod fields;
mod foreign_files;
mod fpuzzles;
mod grids;
mod headers;
mod iss;
mod json;
mod limits;
mod lines;
mod links;
mod overlapping;
mod programs;
mod public_data;
mod round_trips;
mod saved_games;
mod spreadsheets;
mod streams;
mod support;
mod symbols;
mod tables;
mod typed_text;
mod variants;
