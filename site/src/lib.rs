//! What `assets/site/worker.js` calls. All the work is in the library's `browser` module.

use undercroft::{SiteEngine, SiteReply};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(SiteEngine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Hands over a file that a reply said was wanted.
    pub fn supply(&mut self, id: u32, bytes: Vec<u8>) {
        self.0.supply(id, bytes);
    }

    pub fn answer(&mut self, call: &str, body: &[u8]) -> Reply {
        #[cfg(feature = "whole")]
        return Reply(self.0.answer_any(call, body));
        #[cfg(not(feature = "whole"))]
        Reply(self.0.answer_if_light(call, body))
    }
}

#[wasm_bindgen]
pub struct Reply(SiteReply);

#[wasm_bindgen]
impl Reply {
    /// JSON.
    pub fn verdict(&self) -> String {
        self.0.verdict.clone()
    }

    /// Each can be taken once.
    pub fn body(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0.body)
    }

    pub fn file(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0.file)
    }
}
