//! What `assets/site/worker.js` calls. All the work is in the library's `browser` module.

use undercroft::browser;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn take_packs(json: &[u8]) -> bool {
    browser::take_packs(json)
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    #[cfg(feature = "whole")]
    whole: browser::Engine,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Hands over a file that a reply said was wanted.
    #[cfg(feature = "whole")]
    pub fn supply(&mut self, id: u32, bytes: Vec<u8>) {
        self.whole.supply(id, bytes);
    }

    #[cfg(feature = "whole")]
    pub fn answer(&mut self, call: &str, body: &[u8]) -> Reply {
        Reply(self.whole.answer(call, body))
    }

    #[cfg(not(feature = "whole"))]
    pub fn answer(&mut self, call: &str) -> Reply {
        Reply(browser::answer_at_first(call))
    }
}

#[wasm_bindgen]
pub struct Reply(browser::Reply);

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
