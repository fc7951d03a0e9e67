//! The JSON interface. An input is `@to=OPERATION` and then a request.

#![no_main]

use std::time::Duration;

use kagiru::{
    Solver,
    api::{self, Outcome},
};
use kagiru_fuzz::Case;
use serde_json::Value;

kagiru_fuzz::target!(check);

fn check(input: &[u8]) {
    let case = Case::new(input);
    // Work that ignores this limit shows as one of libFuzzer's timeouts.
    let solver = Solver::new().threads(1).timeout(Duration::from_millis(200));
    let reply = api::call(case.get("to").unwrap_or("describe"), case.body, &solver);
    if reply.media_type == "application/json" {
        let object: Value = serde_json::from_slice(&reply.body).unwrap();
        let is_invalid = object["status"].as_str().unwrap() == "invalid";
        assert_eq!(is_invalid, reply.outcome != Outcome::Answered);
        assert!(!is_invalid || object["error"].is_string());
    }
}
